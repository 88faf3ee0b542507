/* Reasons to distrust a study's figures. Each is noted at once, and kept for the JSON report. */
#ifndef NQ_CLI_BENCH_WARNINGS_H
#define NQ_CLI_BENCH_WARNINGS_H

#include <jansson.h>

#include "bench/study.h"

typedef struct study_warnings {
    json_t *messages; /* an array of strings, which the caller releases */
    double wall_start, cpu_start;
} study_warnings;

/* Those that are known before the first run. */
study_warnings warnings_begin(const study *self);

/* Those that the runs have raised. */
void warnings_end(study_warnings *warnings, const study *self);

#endif
