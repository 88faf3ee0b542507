/* The options of every command that computes. */
#ifndef NQ_CLI_OPTIONS_COMPUTE_H
#define NQ_CLI_OPTIONS_COMPUTE_H

#include "options/option.h"
#include "process/computing.h"

/* They fill a compute_settings. */
extern const cli_option compute_options[];

#endif
