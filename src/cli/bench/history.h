/* Adds rows to a CSV file that other runs may be adding to as well. */
#ifndef NQ_CLI_BENCH_HISTORY_H
#define NQ_CLI_BENCH_HISTORY_H

#include <jansson.h>

#include "output/exit_status.h"

/* Gives a new or empty file the record's keys as its header, and refuses a file with another. */
exit_status history_prepare(const char *path, json_t *record);

/* Does the same, and adds the record as a row. */
exit_status history_append(const char *path, json_t *record);

#endif
