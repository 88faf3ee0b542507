#include "count/estimate.h"

#include <math.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/total.h"
#include "count/count.h"
#include "estimate/sampler.h"
#include "job/preflight.h"
#include "schedule/runner.h"

/* A job too small to sample is counted however short the budget. */
static const double LEAST_COUNT_SECONDS = 0.25;

/* A count that misses the deadline leaves the estimate as it was. */
static nq_status try_to_count(const nq_job *job, double deadline, nq_estimate_result *estimate,
                              nq_error *error)
{
    nq_long_run run = {.time_limit = fmax(deadline - wall_seconds(), LEAST_COUNT_SECONDS)};
    nq_result result;
    nq_status status = nq_compute_count(&job->request, &job->options, &run, &result, error);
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

static nq_status estimate_job(nq_job *job, nq_sampling sampling, nq_estimate_result *estimate,
                              nq_error *error)
{
    if (nq_cancel_requested(job->options.cancel))
        return fail_plainly(error, NQ_CANCELLED);
    nq_status status = nq_job_open(job, NULL, error);
    if (status == NQ_OK)
        status = nq_preflight(job, job->sum, error);
    double set_up_seconds = wall_seconds() - sampling.start;
    bool affordable = false;
    if (status == NQ_OK)
        status = nq_sample_sum(job->sum, &job->team, &job->options, sampling, estimate, &affordable,
                               error);
    if (status != NQ_OK)
        return status;

    estimate->solutions = rescale(estimate->solutions, 1.0 / job_divisor(job), 0);
    estimate->seconds = rescale(estimate->seconds, 1, set_up_seconds);
    estimate->engine = job->engine;
    estimate->kernel = job->kernel;
    estimate->memory_bytes = (uint64_t)nq_run_memory(job->sum, estimate->threads);
    estimate->units = job->sum->unit_count;
    return affordable ? try_to_count(job, sampling.deadline, estimate, error) : NQ_OK;
}

nq_status nq_compute_estimate(const nq_request *request, const nq_options *options,
                              double budget_seconds, uint64_t seed, nq_estimate_result *estimate,
                              nq_error *error)
{
    double start = wall_seconds();
    nq_job job;
    nq_status status = nq_job_prepare(&job, request, options, error);
    if (status == NQ_OK)
        status =
            estimate_job(&job, (nq_sampling){seed, start, start + budget_seconds}, estimate, error);
    nq_job_close(&job);
    return status;
}
