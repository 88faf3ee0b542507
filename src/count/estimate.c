/* An estimate samples the job, and counts it after all if the samples show that it fits the budget.
 */
#include <math.h>

#include "api/sized.h"
#include "base/clock.h"
#include "base/error.h"
#include "base/total.h"
#include "estimate/sampler.h"
#include "job/job.h"
#include "job/plan.h"
#include "job/task.h"
#include "schedule/runner.h"

/* A job too small to sample is counted however short the budget. */
static const double LEAST_COUNT_SECONDS = 0.25;

/* A count that misses the deadline leaves the estimate as it was. */
static nq_status try_to_count(const nq_plan *plan, double deadline, nq_estimate_result *estimate,
                              nq_error *error)
{
    nq_long_run run = {.struct_size = sizeof run,
                       .time_limit = fmax(deadline - wall_seconds(), LEAST_COUNT_SECONDS)};
    nq_result result = {.struct_size = sizeof result};
    nq_status status = nq_count_long(&plan->request, &plan->options, &run, &result, error);
    if (status != NQ_OK)
        return status == NQ_INCOMPLETE ? NQ_OK : status;
    double solutions = (double)total_to_u128(result.solutions);
    estimate->basis = NQ_BASIS_EXACT;
    estimate->exact_solutions = result.solutions;
    estimate->check = result.check;
    estimate->threads = result.threads;
    estimate->solutions = (nq_figure){solutions, solutions, solutions};
    estimate->seconds =
        nq_allow_for_drift((nq_figure){result.seconds, result.seconds, result.seconds});
    estimate->core_seconds = result.cpu_seconds;
    estimate->cold_share = 0;
    return NQ_OK;
}

static nq_figure rescale(nq_figure figure, double factor, double offset)
{
    return (nq_figure){figure.value * factor + offset, figure.low * factor + offset,
                       figure.high * factor + offset};
}

static nq_status estimate_plan(const nq_plan *plan, nq_sampling sampling,
                               nq_estimate_result *estimate, nq_error *error)
{
    if (nq_cancel_requested(plan->options.cancel))
        return fail_plainly(error, NQ_CANCELLED);
    nq_sum *sum;
    nq_status status = nq_job_open(&plan->problem, plan->request.kind, plan->engine, plan->kernel,
                                   plan->caches, &sum, error);
    if (status != NQ_OK)
        return status;

    bool affordable = false;
    status = nq_check_before_start(plan, sum, error);
    double set_up_seconds = wall_seconds() - sampling.start;
    if (status == NQ_OK)
        status =
            nq_sample_sum(sum, &plan->team, &plan->options, sampling, estimate, &affordable, error);
    if (status == NQ_OK) {
        estimate->solutions =
            rescale(estimate->solutions, 1.0 / job_divisor(plan->request.kind), 0);
        estimate->seconds = rescale(estimate->seconds, 1, set_up_seconds);
        estimate->engine = plan->engine;
        estimate->kernel = plan->kernel;
        estimate->memory_bytes = (uint64_t)nq_run_memory(sum, estimate->threads);
        estimate->units = sum->unit_count;
    }
    sum->methods->close(sum);
    return status == NQ_OK && affordable ? try_to_count(plan, sampling.deadline, estimate, error)
                                         : status;
}

nq_status nq_estimate(const nq_request *request, const nq_options *options, double budget_seconds,
                      uint64_t seed, nq_estimate_result *result, nq_error *error)
{
    double start = wall_seconds();
    if (!isfinite(budget_seconds) || budget_seconds <= 0)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT,
                       "the budget must be a number of seconds above 0, not %g", budget_seconds);
    nq_plan plan;
    nq_status status = nq_sized_check(result, "nq_estimate_result", error);
    if (status == NQ_OK)
        status = nq_plan_make(request, options, &plan, error);
    if (status != NQ_OK)
        return status;

    nq_estimate_result estimate;
    status =
        estimate_plan(&plan, (nq_sampling){seed, start, start + budget_seconds}, &estimate, error);
    nq_plan_release(&plan);
    if (status == NQ_OK)
        nq_sized_write(result, &estimate, sizeof estimate);
    return status;
}
