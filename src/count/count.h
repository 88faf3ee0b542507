/* One count from start to end. A checkpoint, a shard and a cluster each add their part to it. */
#ifndef NQ_COUNT_COUNT_H
#define NQ_COUNT_COUNT_H

#include "nqueens.h"

/* As nq_count_long. If the run has a cluster, every other rank has been sent away on return. */
nq_status nq_compute_count(const nq_request *request, const nq_options *options,
                           const nq_long_run *run, nq_result *result, nq_error *error);

#endif
