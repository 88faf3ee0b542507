/* The options that say what to measure. */
#ifndef NQ_CLI_BENCH_SWEEP_OPTIONS_H
#define NQ_CLI_BENCH_SWEEP_OPTIONS_H

#include "options/option.h"

/* They fill a sweep_spec. */
extern const cli_option sweep_options[];

#endif
