/* The checks that come before any counting. */
#ifndef NQ_JOB_PREFLIGHT_H
#define NQ_JOB_PREFLIGHT_H

#include "job/job.h"

/* Refuses work that cannot fit in memory. Before a long run it also compares the job's kernel with
 * the portable one on a small board, which takes milliseconds. `work` is the job's sum, or a view.
 */
nq_status nq_preflight(const nq_job *job, const nq_sum *work, nq_error *error);

#endif
