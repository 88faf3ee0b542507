/* An estimate samples the job, and counts it after all if the samples show that it fits the
 * budget. */
#ifndef NQ_COUNT_ESTIMATE_H
#define NQ_COUNT_ESTIMATE_H

#include "nqueens.h"

/* As nq_estimate. */
nq_status nq_compute_estimate(const nq_request *request, const nq_options *options,
                              double budget_seconds, uint64_t seed, nq_estimate_result *estimate,
                              nq_error *error);

#endif
