/* A listing whose records are the bare columns, which go to a callback one board at a time. */
#include <string.h>

#include "listing/listing.h"

typedef struct bare_board {
    uint8_t size, columns[NQ_MAX_SIZE];
} bare_board;

typedef struct board_visitor {
    nq_board_callback *on_board;
    void *context;
} board_visitor;

static void copy_board(const uint8_t *columns, int size, char *record, void *context)
{
    (void)context;
    bare_board *board = (bare_board *)record;
    board->size = (uint8_t)size;
    memcpy(board->columns, columns, (size_t)size);
}

static bool visit_boards(const char *records, size_t count, void *context)
{
    const board_visitor *visitor = context;
    const bare_board *boards = (const bare_board *)records;
    for (size_t i = 0; i < count; i++)
        if (!visitor->on_board(boards[i].columns, boards[i].size, visitor->context))
            return false;
    return true;
}

nq_status nq_list_columns(const nq_request *request, const nq_options *options,
                          nq_board_callback *on_board, void *context, nq_error *error)
{
    board_visitor visitor = {on_board, context};
    nq_list_output output = {sizeof output, sizeof(bare_board), copy_board, visit_boards, &visitor};
    return nq_list_records(request, options, &output, error);
}
