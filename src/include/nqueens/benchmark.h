/* Fixed workloads that score a machine, and the burn-in. */
#ifndef NQUEENS_BENCHMARK_H
#define NQUEENS_BENCHMARK_H

#include "count.h"

/* A fixed set of subtrees for the search engine. Scores compare only under the same signature. */
typedef struct nq_workload {
    const char *name; /* ends in its version */
    uint64_t signature;
    uint64_t nodes; /* that the textbook search visits, whatever the engine prunes */
} nq_workload;

NQ_API const nq_workload *nq_describe_workload(void);

/* Times the workload, repeated once for each thread asked for. A wrong answer gives NQ_ERROR_CHECK.
 * The result's `solutions` is 0. */
NQ_API nq_status nq_run_workload(const nq_options *options, nq_result *result, nq_error *error);

#define NQ_MAX_BURN_IN_SIZE 20

/* Pins each worker to a hardware thread, where it repeats the whole count by itself: at least once,
 * and until the time is up. The first wrong count gives NQ_ERROR_CHECK, with a message that names
 * the CPU. The result's `units` is the number of right counts, and its `solutions` is 0. */
NQ_API nq_status nq_burn_in(const nq_request *request, const nq_options *options, double seconds,
                            nq_result *result, nq_error *error);

#endif
