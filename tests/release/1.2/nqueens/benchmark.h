/* Fixed workloads that score a machine, and the burn-in. */
#ifndef NQUEENS_BENCHMARK_H
#define NQUEENS_BENCHMARK_H

#include "count.h"

typedef enum nq_workload_id {
    NQ_WORKLOAD_SUBTREES = 0, /* the search engine on N = 16, within the caches */
    NQ_WORKLOAD_TABLES = 1,   /* a piece of the join engine's count of N = 28, with its memory */
} nq_workload_id;

/* The command's word for it. NULL past the last one. */
NQ_API const char *nq_workload_name(int id);

/* A fixed piece of work. Scores compare only under the same signature. */
typedef struct nq_workload {
    const char *name; /* ends in its version */
    uint64_t signature;
    /* Its size, in one of these two measures. The other is 0. */
    uint64_t nodes;     /* that the textbook search visits, whatever the engine prunes */
    uint64_t solutions; /* that it accounts for */
    /* A count of N = 28 is projected to take as long as this many repeats. 0 if it cannot tell. */
    double repeats_in_q28;
} nq_workload;

/* NULL if there is no such workload. */
NQ_API const nq_workload *nq_find_workload(nq_workload_id id);

/* Times the workload, repeated once for each thread asked for. So the score is its size times those
 * threads, over the result's `seconds`. A wrong answer gives NQ_ERROR_CHECK. The result's
 * `solutions` is 0. */
NQ_API nq_status nq_time_workload(nq_workload_id id, const nq_options *options, nq_result *result,
                                  nq_error *error);

/* The same two calls for NQ_WORKLOAD_SUBTREES. */
NQ_API const nq_workload *nq_describe_workload(void);
NQ_API nq_status nq_run_workload(const nq_options *options, nq_result *result, nq_error *error);

#define NQ_MAX_BURN_IN_SIZE 20

/* Pins each worker to a hardware thread, where it repeats the whole count by itself: at least once,
 * and until the time is up. The first wrong count gives NQ_ERROR_CHECK, with a message that names
 * the CPU. The result's `units` is the number of right counts, and its `solutions` is 0. */
NQ_API nq_status nq_burn_in(const nq_request *request, const nq_options *options, double seconds,
                            nq_result *result, nq_error *error);

/* Likewise, but each worker repeats a workload. */
NQ_API nq_status nq_burn_in_workload(nq_workload_id id, const nq_options *options, double seconds,
                                     nq_result *result, nq_error *error);

#endif
