/* Samples a sum on a team of workers until a deadline, and projects its total and its time. */
#ifndef NQ_ESTIMATE_SAMPLER_H
#define NQ_ESTIMATE_SAMPLER_H

#include "platform/team.h"
#include "sum/sum.h"

typedef struct nq_sampling {
    uint64_t seed;
    double start, deadline; /* as wall_seconds gives them */
} nq_sampling;

/* Fills the estimate's figures and what they rest on. Its `solutions` are the sum's total.
 * Ends early, and sets `affordable`, once the whole sum can be expected to fit before the deadline.
 * Takes the cancel flag and the progress callback from `options`. */
nq_status nq_sample_sum(const nq_sum *sum, const nq_team_spec *team, const nq_options *options,
                        nq_sampling sampling, nq_estimate_result *estimate, bool *affordable,
                        nq_error *error);

/* Widens a time's interval by what two runs of one job differ. */
nq_figure nq_allow_for_drift(nq_figure seconds);

#endif
