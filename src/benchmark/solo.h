/* Each worker counts a whole sum by itself, once or again and again. So a wrong total has only one
 * CPU to blame, and no worker waits for another. */
#ifndef NQ_BENCHMARK_SOLO_H
#define NQ_BENCHMARK_SOLO_H

#include "job/job.h"

typedef struct nq_solo {
    const nq_sum *sum;
    nq_u128 right_total; /* 0 if the published count of the job's size is to judge it */
    const char *subject; /* for messages, such as "size 17" */
    double seconds;      /* to go on for; with 0, each worker counts once */
} nq_solo;

/* The result's `units` is the number of right totals. If each worker counts once, its `seconds` is
 * the harmonic mean of their times, so that threads over seconds is their combined pace. */
nq_status nq_run_solo(const nq_job *job, const nq_solo *solo, nq_result *result, nq_error *error);

#endif
