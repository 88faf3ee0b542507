#include "board/verify.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

static const nq_position NO_SQUARE = {-1, -1};

const char *nq_fault_name(int kind)
{
    static const char *const names[] = {"none",      "row",     "column",       "diagonal",
                                        "empty-row", "blocked", "missing-queen"};
    return kind >= 0 && kind <= NQ_FAULT_MISSING_QUEEN ? names[kind] : NULL;
}

static nq_status validate_squares(const nq_position *squares, size_t count, int size,
                                  const char *name, nq_error *error)
{
    if (count && !squares)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "the board's `%s` is NULL", name);
    for (size_t i = 0; i < count; i++) {
        nq_position square = squares[i];
        if (square.row < 0 || square.row >= size || square.column < 0 || square.column >= size)
            return NQ_FAIL(error, NQ_ERROR_ARGUMENT,
                           "%s[%zu] is (%d, %d), but rows and columns go from 0 to %d", name, i,
                           square.row, square.column, size - 1);
    }
    return NQ_OK;
}

nq_status nq_board_validate(const nq_board *board, nq_error *error)
{
    if (board->size < 0 || board->size > NQ_MAX_BOARD_SIZE)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "the board's size must be from 0 to %d, not %d",
                       NQ_MAX_BOARD_SIZE, board->size);
    nq_status status =
        validate_squares(board->queens, board->queen_count, board->size, "queens", error);
    if (status != NQ_OK)
        return status;
    return validate_squares(board->blocked, board->blocked_count, board->size, "blocked", error);
}

static nq_fault fault_of(nq_fault_kind kind, nq_position square, nq_position other)
{
    return (nq_fault){
        .struct_size = sizeof(nq_fault), .square = square, .other = other, .kind = kind};
}

/* The fault of a queen that some queen above it is known to attack. */
static nq_fault attack_on(const int32_t *columns, int row)
{
    nq_position queen = {row, columns[row]};
    for (int above = row - 1;; above--) {
        int offset = abs(columns[above] - queen.column);
        if (columns[above] >= 0 && (offset == 0 || offset == row - above))
            return fault_of(offset ? NQ_FAULT_DIAGONAL : NQ_FAULT_COLUMN, queen,
                            (nq_position){above, columns[above]});
    }
}

/* Adds the line to the set, and says whether it was there already. */
static bool take_line(uint64_t *taken, size_t line)
{
    uint64_t bit = UINT64_C(1) << line % 64, before = taken[line / 64];
    taken[line / 64] |= bit;
    return before & bit;
}

/* Leaves the fault alone if no queen attacks another. */
static nq_status find_attack(const int32_t *columns, int size, nq_fault *fault, nq_error *error)
{
    /* One set holds the N columns, then 2N places for the diagonals of each direction. */
    size_t n = (size_t)size;
    uint64_t *taken = calloc(5 * n / 64 + 1, sizeof *taken);
    if (!taken)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    for (size_t row = 0; row < n; row++) {
        size_t column = (size_t)columns[row];
        if (columns[row] >= 0 && (take_line(taken, column) || take_line(taken, n + row + column) ||
                                  take_line(taken, 4 * n + row - column))) {
            *fault = attack_on(columns, (int)row);
            break;
        }
    }
    free(taken);
    return NQ_OK;
}

static nq_fault unmet_constraint(const nq_board *board, const int32_t *columns)
{
    for (int row = 0; row < board->size; row++)
        if (columns[row] < 0)
            return fault_of(NQ_FAULT_EMPTY_ROW, (nq_position){row, -1}, NO_SQUARE);
    for (size_t i = 0; i < board->blocked_count; i++)
        if (columns[board->blocked[i].row] == board->blocked[i].column)
            return fault_of(NQ_FAULT_BLOCKED, board->blocked[i], NO_SQUARE);
    for (size_t i = 0; i < board->queen_count; i++)
        if (columns[board->queens[i].row] != board->queens[i].column)
            return fault_of(NQ_FAULT_MISSING_QUEEN, board->queens[i], NO_SQUARE);
    return fault_of(NQ_FAULT_NONE, NO_SQUARE, NO_SQUARE);
}

nq_status nq_find_solution_fault(const nq_board *board, const int32_t *columns, nq_fault *fault,
                                 nq_error *error)
{
    for (int row = 0; row < board->size; row++)
        if (columns[row] < -1 || columns[row] >= board->size)
            return NQ_FAIL(error, NQ_ERROR_ARGUMENT,
                           "columns[%d] is %d, but must be from 0 to %d, or -1 for no queen", row,
                           columns[row], board->size - 1);
    *fault = unmet_constraint(board, columns);
    return find_attack(columns, board->size, fault, error);
}

nq_status nq_find_board_fault(const nq_board *board, nq_fault *fault, nq_error *error)
{
    int32_t *columns = malloc(((size_t)board->size + 1) * sizeof *columns);
    if (!columns)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    memset(columns, -1, (size_t)board->size * sizeof *columns);

    size_t placed = 0;
    for (; placed < board->queen_count; placed++) {
        nq_position queen = board->queens[placed];
        if (columns[queen.row] >= 0 && columns[queen.row] != queen.column) {
            *fault = fault_of(NQ_FAULT_ROW, queen, (nq_position){queen.row, columns[queen.row]});
            break;
        }
        columns[queen.row] = queen.column;
    }
    nq_status status =
        placed < board->queen_count ? NQ_OK : nq_find_solution_fault(board, columns, fault, error);
    free(columns);
    return status;
}
