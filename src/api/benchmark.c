/* The workloads and the burn-in. */
#include "api/sized.h"
#include "base/error.h"
#include "benchmark/workloads.h"

static nq_status run_workload(nq_workload_id id, const nq_options *options, double seconds,
                              nq_result *result, nq_error *error)
{
    nq_options ours;
    nq_result outcome;
    nq_status status = nq_sized_check(result, "nq_result", error);
    if (status == NQ_OK)
        status = nq_read_options(&ours, options, error);
    if (status == NQ_OK)
        status = nq_benchmark_workload(id, &ours, seconds, &outcome, error);
    if (status == NQ_OK)
        nq_sized_write(result, &outcome, sizeof outcome);
    return status;
}

nq_status nq_time_workload(nq_workload_id id, const nq_options *options, nq_result *result,
                           nq_error *error)
{
    return run_workload(id, options, 0, result, error);
}

nq_status nq_run_workload(const nq_options *options, nq_result *result, nq_error *error)
{
    return nq_time_workload(NQ_WORKLOAD_SUBTREES, options, result, error);
}

static nq_status check_duration(double seconds, nq_error *error)
{
    return seconds > 0 ? NQ_OK
                       : NQ_FAIL(error, NQ_ERROR_ARGUMENT, "a burn-in needs a time above zero");
}

nq_status nq_burn_in_workload(nq_workload_id id, const nq_options *options, double seconds,
                              nq_result *result, nq_error *error)
{
    nq_status status = check_duration(seconds, error);
    return status == NQ_OK ? run_workload(id, options, seconds, result, error) : status;
}

nq_status nq_burn_in(const nq_request *request, const nq_options *options, double seconds,
                     nq_result *result, nq_error *error)
{
    nq_arguments ours;
    nq_result outcome;
    nq_status status = nq_sized_check(result, "nq_result", error);
    if (status == NQ_OK)
        status = check_duration(seconds, error);
    if (status == NQ_OK)
        status = nq_read_arguments(&ours, request, options, error);
    if (status == NQ_OK)
        status = nq_benchmark_burn_in(&ours.request, &ours.options, seconds, &outcome, error);
    if (status == NQ_OK)
        nq_sized_write(result, &outcome, sizeof outcome);
    return status;
}
