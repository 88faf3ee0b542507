/* After Sosic and Gu's local search. The columns are always a permutation, so only diagonals can
 * clash. Each row in turn draws unused columns until one is safe, which takes about three draws on
 * average. A row that finds none, as happens among the last few, trades with an earlier row. */
#include "solve/empty.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

enum {
    DRAWS_BEFORE_TRADING = 64,
    TRADES_BEFORE_RESTARTING = 4096,
    ROWS_PER_STEP = 1 << 16,
};

typedef struct placement {
    int size;
    int rows_done; /* these hold queens; the rest of `columns` lists the unused columns */
    int32_t *columns;
    uint64_t *diagonals; /* a bit for each that holds a queen: 2 * size rising, then the falling */
    nq_random random;
} placement;

static size_t diagonal_bytes(int size)
{
    return (4 * (size_t)size / 64 + 1) * sizeof(uint64_t);
}

static unsigned falling_diagonal(const placement *board, int row, int column)
{
    return 3 * board->size + row - column;
}

static bool is_safe(const placement *board, int row, int column)
{
    unsigned rising = row + column, falling = falling_diagonal(board, row, column);
    uint64_t taken = board->diagonals[rising / 64] >> rising % 64 |
                     board->diagonals[falling / 64] >> falling % 64;
    return !(taken & 1);
}

/* Puts a queen on a safe square, or lifts one. */
static void toggle_queen(placement *board, int row, int column)
{
    unsigned rising = row + column, falling = falling_diagonal(board, row, column);
    board->diagonals[rising / 64] ^= UINT64_C(1) << rising % 64;
    board->diagonals[falling / 64] ^= UINT64_C(1) << falling % 64;
}

static void swap_columns(placement *board, int row, int other)
{
    int32_t column = board->columns[row];
    board->columns[row] = board->columns[other];
    board->columns[other] = column;
}

static bool place_if_safe(placement *board, int row, int column)
{
    bool safe = is_safe(board, row, column);
    if (safe)
        toggle_queen(board, row, column);
    return safe;
}

/* Gives the row an earlier row's column, and that row its own, if both are then safe. */
static bool trade(placement *board, int row, int earlier)
{
    int unused = board->columns[row], used = board->columns[earlier];
    toggle_queen(board, earlier, used);
    if (place_if_safe(board, earlier, unused)) {
        if (place_if_safe(board, row, used)) {
            swap_columns(board, row, earlier);
            return true;
        }
        toggle_queen(board, earlier, unused);
    }
    toggle_queen(board, earlier, used);
    return false;
}

static bool fill_row(placement *board, int row)
{
    for (int draw = 0; draw < DRAWS_BEFORE_TRADING + TRADES_BEFORE_RESTARTING; draw++) {
        swap_columns(board, row, row + random_below(&board->random, board->size - row));
        if (place_if_safe(board, row, board->columns[row]))
            return true;
        if (draw >= DRAWS_BEFORE_TRADING && trade(board, row, random_below(&board->random, row)))
            return true;
    }
    return false;
}

static nq_status fill_some_rows(void *context, bool *done, nq_error *error __attribute__((unused)))
{
    placement *board = context;
    for (int i = 0; i < ROWS_PER_STEP && board->rows_done < board->size; i++) {
        if (!fill_row(board, board->rows_done++)) {
            memset(board->diagonals, 0, diagonal_bytes(board->size));
            board->rows_done = 0;
        }
    }
    *done = board->rows_done == board->size;
    return NQ_OK;
}

static nq_progress measure_progress(void *context, double seconds)
{
    const placement *board = context;
    return nq_progress_by_work(seconds, (double)board->rows_done / board->size, board->rows_done);
}

nq_status nq_solve_empty(int size, nq_random random, nq_monitor *monitor, int32_t *columns,
                         nq_error *error)
{
    placement board = {size, 0, columns, calloc(1, diagonal_bytes(size)), random};
    if (!board.diagonals)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    for (int column = 0; column < size; column++)
        columns[column] = column;
    nq_monitor_measure_by(monitor, measure_progress, &board);
    nq_status status = nq_monitor_loop(monitor, fill_some_rows, &board, error);
    nq_monitor_measure_by(monitor, NULL, NULL);
    free(board.diagonals);
    return status;
}
