/* The benchmark's fixed workload: the row-by-row search tree of one board, cut into subtrees. */
#ifndef NQ_BENCHMARK_WORKLOAD_H
#define NQ_BENCHMARK_WORKLOAD_H

#include "board/problem.h"

/* A subtree has a queen in each of the top two rows. */
enum { WORKLOAD_SIZE = 16, WORKLOAD_SUBTREES = (WORKLOAD_SIZE - 1) * (WORKLOAD_SIZE - 2) };

/* The signature is the sum of each subtree's solutions times its key. The key is a hash of the
 * subtree, so wrong counts do not cancel, and other subtrees would give another signature. */
typedef struct nq_subtree {
    nq_problem problem;
    uint32_t key;
} nq_subtree;

/* `index` is below WORKLOAD_SUBTREES. */
nq_subtree nq_workload_subtree(int index);

/* As nq_run_workload. */
nq_status nq_benchmark_workload(const nq_options *options, nq_result *result, nq_error *error);

#endif
