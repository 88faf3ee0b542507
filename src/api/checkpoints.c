/* The calls that read checkpoint files. */
#include "api/sized.h"
#include "base/error.h"
#include "count/audit.h"
#include "store/summary.h"

ENDS_WITH(nq_summary, unfinished_shards);
ENDS_WITH(nq_audit_request, time_limit);
ENDS_WITH(nq_audit_result, seconds);

static nq_status check_outputs(const nq_request *job, const void *result, const char *name,
                               nq_error *error)
{
    nq_status status = job ? nq_sized_check(job, "nq_request", error) : NQ_OK;
    return status == NQ_OK ? nq_sized_check(result, name, error) : status;
}

nq_status nq_summarize(const char *const *paths, size_t path_count, nq_request *job,
                       nq_summary *summary, nq_error *error)
{
    nq_request request;
    nq_summary outcome;
    nq_status status = check_outputs(job, summary, "nq_summary", error);
    if (status == NQ_OK)
        status = nq_checkpoints_summary(paths, path_count, &request, &outcome, error);
    if (status == NQ_OK)
        nq_sized_write(summary, &outcome, sizeof outcome);
    if (status == NQ_OK && job)
        nq_sized_write(job, &request, sizeof request);
    return status;
}

nq_status nq_merge(const char *const *paths, size_t path_count, const char *output, nq_request *job,
                   nq_result *result, nq_error *error)
{
    nq_request request;
    nq_result outcome;
    nq_status status = check_outputs(job, result, "nq_result", error);
    if (status != NQ_OK)
        return status;
    status = nq_checkpoints_total(paths, path_count, output, &request, &outcome, error);
    if (status == NQ_OK)
        nq_sized_write(result, &outcome, sizeof outcome);
    if ((status == NQ_OK || status == NQ_INCOMPLETE) && job)
        nq_sized_write(job, &request, sizeof request);
    return status;
}

nq_status nq_stored_units(const char *const *paths, size_t path_count, nq_unit_callback *on_unit,
                          void *context, nq_error *error)
{
    if (!on_unit)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "the callback is NULL");
    return nq_checkpoints_units(paths, path_count, on_unit, context, error);
}

nq_status nq_audit(const nq_audit_request *request, const nq_options *options,
                   nq_audit_result *result, nq_error *error)
{
    nq_audit_request our_request;
    nq_options our_options;
    nq_status status =
        nq_sized_read(&our_request, sizeof our_request, request, "nq_audit_request", error);
    if (status == NQ_OK)
        status = nq_sized_check(result, "nq_audit_result", error);
    if (status == NQ_OK)
        status = nq_read_options(&our_options, options, error);
    if (status != NQ_OK)
        return status;
    if (!(our_request.time_limit >= 0))
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "the time limit cannot be negative");

    nq_audit_result outcome;
    status = nq_compute_audit(&our_request, &our_options, &outcome, error);
    if (status == NQ_OK || status == NQ_INCOMPLETE)
        nq_sized_write(result, &outcome, sizeof outcome);
    return status;
}
