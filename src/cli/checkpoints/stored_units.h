/* The units in checkpoints, as CSV. */
#ifndef NQ_CLI_CHECKPOINTS_STORED_UNITS_H
#define NQ_CLI_CHECKPOINTS_STORED_UNITS_H

#include <stddef.h>

#include "output/exit_status.h"

exit_status print_stored_units(const char *const *paths, size_t path_count);

#endif
