/* Board files, and verifying solutions. */
#include "api/board.h"

#include <string.h>

#include "api/sized.h"
#include "base/error.h"
#include "board/board_file.h"
#include "board/verify.h"

ENDS_WITH(nq_board, blocked_count);
ENDS_WITH(nq_fault, reserved);

nq_status nq_copy_board(nq_board *ours, const nq_board *theirs, nq_error *error)
{
    nq_status status = nq_sized_read(ours, sizeof *ours, theirs, "nq_board", error);
    return status == NQ_OK ? nq_board_validate(ours, error) : status;
}

/* Without `columns`, verifies the board's own queens. */
static nq_status verify(const nq_board *board, const int32_t *columns, nq_fault *fault,
                        nq_error *error)
{
    nq_board ours;
    nq_fault found;
    nq_status status = nq_copy_board(&ours, board, error);
    if (status == NQ_OK)
        status = nq_sized_check(fault, "nq_fault", error);
    if (status == NQ_OK)
        status = columns ? nq_find_solution_fault(&ours, columns, &found, error)
                         : nq_find_board_fault(&ours, &found, error);
    if (status == NQ_OK)
        nq_sized_write(fault, &found, sizeof found);
    return status;
}

nq_status nq_verify_solution(const nq_board *board, const int32_t *columns, nq_fault *fault,
                             nq_error *error)
{
    if (!columns)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "the solution's columns are NULL");
    return verify(board, columns, fault, error);
}

nq_status nq_verify_board(const nq_board *board, nq_fault *fault, nq_error *error)
{
    return verify(board, NULL, fault, error);
}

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
