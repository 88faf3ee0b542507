/* Each worker does whole counts by itself, on one hardware thread. So a wrong total has only one
 * CPU to blame. */
#ifndef NQ_BENCHMARK_BURN_IN_H
#define NQ_BENCHMARK_BURN_IN_H

#include "nqueens.h"

/* As nq_burn_in. */
nq_status nq_benchmark_burn_in(const nq_request *request, const nq_options *options, double seconds,
                               nq_result *result, nq_error *error);

#endif
