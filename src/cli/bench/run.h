/* Takes a study from its first run to its finished output. */
#ifndef NQ_CLI_BENCH_RUN_H
#define NQ_CLI_BENCH_RUN_H

#include "bench/output.h"

exit_status run_study(study *self, study_output *out);

#endif
