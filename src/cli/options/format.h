/* --format, for the commands that print records. */
#ifndef NQ_CLI_OPTIONS_FORMAT_H
#define NQ_CLI_OPTIONS_FORMAT_H

#include "options/option.h"
#include "output/record.h"

/* With and without CSV. They fill a record_writer. */
extern const cli_option record_options[], json_options[];

#endif
