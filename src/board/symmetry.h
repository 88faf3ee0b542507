/* The eight rotations and reflections of the board. */
#ifndef NQ_BOARD_SYMMETRY_H
#define NQ_BOARD_SYMMETRY_H

#include "board/problem.h"

/* Each symmetry is a choice of three reflections, of which the transposition comes first. So the
 * numbers from 1 to BOARD_SYMMETRIES - 1 are all that move anything.
 *
 *     a b      b a              c d            a c          d c           c a
 *     c d      d c              a b            b d          b a           d b
 *              REVERSE_COLUMNS  REVERSE_ROWS   TRANSPOSE    TURN_BY_HALF  TURN_BY_QUARTER
 */
typedef unsigned nq_board_symmetry;
enum {
    REVERSE_COLUMNS = 1,
    REVERSE_ROWS = 2,
    TRANSPOSE = 4,
    BOARD_SYMMETRIES = 8,
    TURN_BY_HALF = REVERSE_ROWS | REVERSE_COLUMNS,
    TURN_BY_QUARTER = TRANSPOSE | REVERSE_COLUMNS, /* clockwise */
};

typedef struct nq_square {
    int row, column;
} nq_square;

static inline int reversed_if(bool reverse, int line, int size)
{
    return reverse ? size - 1 - line : line;
}

static inline nq_square image_of_square(nq_square square, int size, nq_board_symmetry symmetry)
{
    if (symmetry & TRANSPOSE)
        square = (nq_square){square.column, square.row};
    return (nq_square){reversed_if(symmetry & REVERSE_ROWS, square.row, size),
                       reversed_if(symmetry & REVERSE_COLUMNS, square.column, size)};
}

/* Queens looked up from both sides, so that any one line of an image can be read at once. */
typedef struct nq_queens {
    const uint8_t *column_in_row, *row_in_column;
    int size;
} nq_queens;

/* Where the queens' image has its queen in this row. */
static inline int image_column_in_row(nq_queens queens, nq_board_symmetry symmetry, int row)
{
    const uint8_t *source = symmetry & TRANSPOSE ? queens.row_in_column : queens.column_in_row;
    int column = source[reversed_if(symmetry & REVERSE_ROWS, row, queens.size)];
    return reversed_if(symmetry & REVERSE_COLUMNS, column, queens.size);
}

static inline int image_row_in_column(nq_queens queens, nq_board_symmetry symmetry, int column)
{
    const uint8_t *source = symmetry & TRANSPOSE ? queens.column_in_row : queens.row_in_column;
    int row = source[reversed_if(symmetry & REVERSE_COLUMNS, column, queens.size)];
    return reversed_if(symmetry & REVERSE_ROWS, row, queens.size);
}

/* The problem whose solutions are the images of this one's. */
nq_problem nq_image_of_problem(const nq_problem *problem, nq_board_symmetry symmetry);

bool nq_problem_has_symmetry(const nq_problem *problem, nq_board_symmetry symmetry);

/* Whether no rotation or reflection of this solution comes before it in lexicographic order. */
bool nq_is_least_of_class(const uint8_t *columns, int size);

#endif
