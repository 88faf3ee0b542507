/* Sets up the jobs that time a workload or burn a machine in. */
#ifndef NQ_BENCHMARK_WORKLOADS_H
#define NQ_BENCHMARK_WORKLOADS_H

#include "nqueens.h"

/* As nq_time_workload if `seconds` is 0, and otherwise as nq_burn_in_workload. */
nq_status nq_benchmark_workload(nq_workload_id id, const nq_options *options, double seconds,
                                nq_result *result, nq_error *error);

/* As nq_burn_in. `seconds` is above 0. */
nq_status nq_benchmark_burn_in(const nq_request *request, const nq_options *options, double seconds,
                               nq_result *result, nq_error *error);

#endif
