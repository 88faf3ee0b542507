#include "listing/readers.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "listing/listing.h"

nq_status nq_list_records(const nq_request *request, const nq_options *options,
                          const nq_list_output *output, nq_error *error)
{
    nq_listing *listing;
    nq_status status = nq_listing_open(request, options, output, &listing, error);
    if (status != NQ_OK)
        return status;
    nq_records records;
    do
        status = nq_listing_read(listing, SIZE_MAX, &records, error);
    while (records.count && output->write(records.first, records.count, output->context));
    nq_listing_close(listing);
    return status;
}

static void copy_columns(const uint8_t *columns, int size, char *record, void *context)
{
    (void)context;
    memcpy(record, columns, (size_t)size);
}

/* Records that are the bare columns. The board of size 0 has none, but a record needs a byte. */
static nq_list_output bare_columns(int size, nq_total skip)
{
    return (nq_list_output){
        .record_bytes = size > 0 ? (size_t)size : 1, .format = copy_columns, .skip = skip};
}

struct nq_iterator {
    nq_listing *listing;
    int size;
};

nq_status nq_start_iterator(const nq_request *request, const nq_options *options, nq_total skip,
                            nq_iterator **iterator, nq_error *error)
{
    nq_iterator *fresh = malloc(sizeof *fresh);
    if (!fresh)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    fresh->size = request->size;
    nq_list_output output = bare_columns(request->size, skip);
    nq_status status = nq_listing_open(request, options, &output, &fresh->listing, error);
    if (status == NQ_OK)
        *iterator = fresh;
    else
        free(fresh);
    return status;
}

nq_status nq_advance_iterator(nq_iterator *iterator, uint8_t *columns, size_t capacity,
                              size_t *count, nq_error *error)
{
    nq_records records;
    nq_status status = nq_listing_read(iterator->listing, capacity, &records, error);
    if (records.count)
        memcpy(columns, records.first, records.count * (size_t)iterator->size);
    *count = records.count;
    return status;
}

void nq_iterator_close(nq_iterator *iterator)
{
    if (!iterator)
        return;
    nq_listing_close(iterator->listing);
    free(iterator);
}

typedef struct board_visitor {
    nq_board_callback *on_board;
    void *context;
    int size;
} board_visitor;

static bool visit_boards(const char *records, size_t count, void *context)
{
    const board_visitor *visitor = context;
    const uint8_t *columns = (const uint8_t *)records;
    for (size_t i = 0; i < count; i++, columns += visitor->size)
        if (!visitor->on_board(columns, visitor->size, visitor->context))
            return false;
    return true;
}

nq_status nq_list_columns(const nq_request *request, const nq_options *options,
                          nq_board_callback *on_board, void *context, nq_error *error)
{
    board_visitor visitor = {on_board, context, request->size};
    nq_list_output output = bare_columns(request->size, (nq_total){0});
    output.write = visit_boards;
    output.context = &visitor;
    return nq_list_records(request, options, &output, error);
}
