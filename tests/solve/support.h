/* Seeded boards, and a plain enumeration to judge them by. */
#ifndef NQ_TESTS_SOLVE_SUPPORT_H
#define NQ_TESTS_SOLVE_SUPPORT_H

#include <stdlib.h>

#include "base/random.h"
#include "nqueens.h"
#include "support/testing.h"

enum { MAX_SIZE = NQ_MAX_CONSTRAINED_SIZE };

typedef struct test_board {
    nq_board board;
    bool is_blocked[MAX_SIZE][MAX_SIZE];
    nq_position queens[2 * MAX_SIZE], blocked[MAX_SIZE * MAX_SIZE];
} test_board;

/* There is one, which each call clears. */
static inline test_board *empty_board(int size)
{
    static test_board test;
    test.board = (nq_board){sizeof(nq_board), size, test.queens, 0, test.blocked, 0};
    for (int row = 0; row < size; row++)
        memset(test.is_blocked[row], false, (size_t)size);
    return &test;
}

static inline void block(test_board *test, int row, int column)
{
    if (!test->is_blocked[row][column])
        test->blocked[test->board.blocked_count++] = (nq_position){row, column};
    test->is_blocked[row][column] = true;
}

static inline void fix_queen(test_board *test, int row, int column)
{
    test->queens[test->board.queen_count++] = (nq_position){row, column};
}

/* Leaves about `open` squares in each row. Near 7, boards are hardest and have either verdict. */
static inline test_board *random_board(int size, int open, uint64_t seed)
{
    test_board *test = empty_board(size);
    nq_random random = {seed};
    for (int row = 0; row < size; row++)
        for (int column = 0; column < size; column++)
            if (random_below(&random, size) >= open)
                block(test, row, column);
    return test;
}

/* Whether a queen may stand there, below those of the earlier rows. */
static inline bool fits(const test_board *test, const int32_t *columns, int row, int column)
{
    if (column < 0 || column >= test->board.size || test->is_blocked[row][column])
        return false;
    for (size_t i = 0; i < test->board.queen_count; i++)
        if (test->queens[i].row == row && test->queens[i].column != column)
            return false;
    for (int above = 0; above < row; above++)
        if (columns[above] == column || abs(columns[above] - column) == row - above)
            return false;
    return true;
}

static inline int count_plainly(const test_board *test, int32_t *columns, int row)
{
    int count = row == test->board.size;
    for (int column = 0; row < test->board.size && column < test->board.size; column++) {
        if (fits(test, columns, row, column)) {
            columns[row] = column;
            count += count_plainly(test, columns, row + 1);
        }
    }
    return count;
}

static inline void assert_solves(const test_board *test, const int32_t *columns)
{
    for (int row = 0; row < test->board.size; row++)
        assert_true(fits(test, columns, row, columns[row]));
}

#endif
