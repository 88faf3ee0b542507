/* Finds a place in a listing by counting the boards before it, which is far faster than listing
 * them. */
#ifndef NQ_LISTING_SKIP_H
#define NQ_LISTING_SKIP_H

#include "job/job.h"
#include "listing/branches.h"

/* Moves the start of fresh branches forward, and lowers `skip` by the boards passed. It leaves a
 * few thousand for the caller to list and drop, or all if the job's kind of solution cannot be
 * counted in parts. No branch is left if the listing turns out to end before the place. */
nq_status nq_skip_by_counting(const nq_job *job, nq_branches *branches, nq_u128 *skip,
                              nq_error *error);

#endif
