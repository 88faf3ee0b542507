/* The workload and the burn-in. */
#include "api/sized.h"
#include "benchmark/burn_in.h"
#include "benchmark/workload.h"

nq_status nq_run_workload(const nq_options *options, nq_result *result, nq_error *error)
{
    nq_options ours;
    nq_result outcome;
    nq_status status = nq_sized_check(result, "nq_result", error);
    if (status == NQ_OK)
        status = nq_read_options(&ours, options, error);
    if (status == NQ_OK)
        status = nq_benchmark_workload(&ours, &outcome, error);
    if (status == NQ_OK)
        nq_sized_write(result, &outcome, sizeof outcome);
    return status;
}

nq_status nq_burn_in(const nq_request *request, const nq_options *options, double seconds,
                     nq_result *result, nq_error *error)
{
    nq_arguments ours;
    nq_result outcome;
    nq_status status = nq_sized_check(result, "nq_result", error);
    if (status == NQ_OK)
        status = nq_read_arguments(&ours, request, options, error);
    if (status == NQ_OK)
        status = nq_benchmark_burn_in(&ours.request, &ours.options, seconds, &outcome, error);
    if (status == NQ_OK)
        nq_sized_write(result, &outcome, sizeof outcome);
    return status;
}
