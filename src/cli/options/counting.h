/* The options that say what to count, and with which engine. They fill an nq_request. */
#ifndef NQ_CLI_OPTIONS_COUNTING_H
#define NQ_CLI_OPTIONS_COUNTING_H

#include "options/option.h"

/* The kind of solution, and the engine. */
extern const cli_option counting_options[];

/* The engine alone. */
extern const cli_option engine_options[];

/* The kind alone, worded for a listing. */
extern const cli_option kind_options[];

#endif
