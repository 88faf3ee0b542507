/* Listing. */
#include "api/sized.h"
#include "base/error.h"
#include "listing/readers.h"

ENDS_WITH(nq_list_output, skip);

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

nq_status nq_iterator_open(const nq_request *request, const nq_options *options, nq_total skip,
                           nq_iterator **iterator, nq_error *error)
{
    if (!iterator)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "nq_iterator_open needs a place for the iterator");
    *iterator = NULL;
    nq_arguments ours;
    nq_status status = nq_read_arguments(&ours, request, options, error);
    if (status == NQ_OK)
        status = nq_start_iterator(&ours.request, &ours.options, skip, iterator, error);
    return status;
}

nq_status nq_iterator_next(nq_iterator *iterator, uint8_t *columns, size_t capacity, size_t *count,
                           nq_error *error)
{
    if (count)
        *count = 0;
    if (!iterator || !columns || !capacity || !count)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT,
                       "nq_iterator_next needs an iterator, room for a board and a count");
    return nq_advance_iterator(iterator, columns, capacity, count, error);
}
