#include "count/estimate.h"

#include <math.h>

#include "api/sized.h"
#include "base/error.h"

ENDS_WITH(nq_estimate_result, units);

nq_status nq_estimate(const nq_request *request, const nq_options *options, double budget_seconds,
                      uint64_t seed, nq_estimate_result *result, nq_error *error)
{
    if (!isfinite(budget_seconds) || budget_seconds <= 0)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT,
                       "the budget must be a number of seconds above 0, not %g", budget_seconds);
    nq_arguments ours;
    nq_estimate_result outcome;
    nq_status status = nq_sized_check(result, "nq_estimate_result", error);
    if (status == NQ_OK)
        status = nq_read_arguments(&ours, request, options, error);
    if (status == NQ_OK)
        status = nq_compute_estimate(&ours.request, &ours.options, budget_seconds, seed, &outcome,
                                     error);
    if (status == NQ_OK)
        nq_sized_write(result, &outcome, sizeof outcome);
    return status;
}
