/* The options that say where a study goes, and in which form. */
#ifndef NQ_CLI_BENCH_OUTPUT_OPTIONS_H
#define NQ_CLI_BENCH_OUTPUT_OPTIONS_H

#include "options/option.h"

/* They fill a study_output. */
extern const cli_option output_options[];

#endif
