/* The `subtrees` workload: the row-by-row search tree of one board, cut into subtrees. */
#ifndef NQ_BENCHMARK_SUBTREES_H
#define NQ_BENCHMARK_SUBTREES_H

#include "job/job.h"

/* A subtree has a queen in each of the top two rows. */
enum { SUBTREES_SIZE = 16, SUBTREE_COUNT = (SUBTREES_SIZE - 1) * (SUBTREES_SIZE - 2) };

/* The signature is the sum of each subtree's solutions times its key. The key is a hash of the
 * subtree, so wrong counts do not cancel, and other subtrees would give another signature. */
typedef struct nq_subtree {
    nq_problem problem;
    uint32_t key;
} nq_subtree;

/* `index` is below SUBTREE_COUNT. */
nq_subtree nq_workload_subtree(int index);

extern const nq_workload nq_subtrees_workload;

/* A sum whose total is `repeats` times the signature. Close it after a failure too. */
nq_status nq_open_subtrees(const nq_job *job, int repeats, nq_sum **sum, nq_error *error);

/* Has the job's team share a sum with one repeat for each thread, and checks the total. */
nq_status nq_time_subtrees(const nq_job *job, const nq_sum *sum, nq_result *result,
                           nq_error *error);

#endif
