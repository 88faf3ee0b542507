/* Finds a place in a listing by counting the boards before it, which is far faster than listing
 * them. */
#ifndef NQ_LISTING_SKIP_H
#define NQ_LISTING_SKIP_H

#include "job/job.h"
#include "listing/branches.h"

/* Takes parts off the front of the branches, and lowers `skip` by their boards. It leaves a few
 * thousand for the caller to list and drop, or all if the job's kind of solution cannot be counted
 * in parts. No part is left if the listing has no more than `skip` boards and that is many. */
nq_status nq_skip_by_counting(const nq_job *job, nq_branches *branches, nq_u128 *skip,
                              nq_error *error);

#endif
