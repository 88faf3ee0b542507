/* Listing. */
#include "api/sized.h"
#include "base/error.h"
#include "listing/listing.h"

ENDS_WITH(nq_list_output, context);

nq_status nq_list_formatted(const nq_request *request, const nq_options *options,
                            const nq_list_output *output, nq_error *error)
{
    nq_list_output our_output;
    nq_status status =
        nq_sized_read(&our_output, sizeof our_output, output, "nq_list_output", error);
    if (status != NQ_OK)
        return status;
    if (!our_output.format || !our_output.write)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "nq_list_output needs both format and write");
    if (our_output.record_bytes < 1 || our_output.record_bytes > NQ_MAX_RECORD_BYTES)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "record_bytes must be from 1 to %d, not %zu",
                       NQ_MAX_RECORD_BYTES, our_output.record_bytes);
    nq_arguments ours;
    status = nq_read_arguments(&ours, request, options, error);
    if (status == NQ_OK)
        status = nq_list_records(&ours.request, &ours.options, &our_output, error);
    return status;
}

nq_status nq_list(const nq_request *request, const nq_options *options, nq_board_callback *on_board,
                  void *context, nq_error *error)
{
    if (!on_board)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "nq_list needs a callback");
    nq_arguments ours;
    nq_status status = nq_read_arguments(&ours, request, options, error);
    if (status == NQ_OK)
        status = nq_list_columns(&ours.request, &ours.options, on_board, context, error);
    return status;
}
