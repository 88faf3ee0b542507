/* Board files. */
#include <string.h>

#include "api/sized.h"
#include "base/error.h"
#include "board/board_file.h"

nq_status nq_parse_board(const char *text, size_t length, nq_request *request, nq_error *error)
{
    nq_status status = nq_sized_check(request, "nq_request", error);
    if (status != NQ_OK)
        return status;
    if (request->struct_size < offsetof(nq_request, blocked) + sizeof request->blocked)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "the nq_request is too small to hold a board");
    if (!text && length)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "the board's text is NULL");

    nq_grid grid;
    status = nq_read_board_file(text, length, &grid, error);
    if (status != NQ_OK)
        return status;
    request->size = grid.size;
    memcpy(request->queens, grid.queens, sizeof grid.queens);
    memcpy(request->blocked, grid.blocked, sizeof grid.blocked);
    return NQ_OK;
}
