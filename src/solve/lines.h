/* A constrained board as the searches take it: its open squares, and the lines that they lie on.
 *
 * Fixed queens are gone, with their rows, their columns and all that they attack. If Q queens are
 * left to place, lines 0 to Q - 1 are the remaining rows and Q to 2Q - 1 the remaining columns.
 * These are the required lines, which need one queen each. The diagonals follow, and may stay
 * empty.
 */
#ifndef NQ_SOLVE_LINES_H
#define NQ_SOLVE_LINES_H

#include "nqueens.h"

typedef enum nq_direction { NQ_ROW, NQ_COLUMN, NQ_RISING, NQ_FALLING, NQ_DIRECTIONS } nq_direction;

enum {
    NQ_NO_SQUARE = -1,
    NQ_NO_LINE = -1,
    NQ_MAX_REQUIRED_LINES = 2 * NQ_MAX_CONSTRAINED_SIZE,
    NQ_MAX_LINES = 6 * NQ_MAX_CONSTRAINED_SIZE,
};

typedef struct nq_open_square {
    uint16_t line[NQ_DIRECTIONS];
} nq_open_square;

typedef struct nq_lines {
    int size;
    int queens; /* left to place */
    int line_count, square_count;
    nq_open_square *squares; /* in reading order */
    /* Line i has the squares from members[first_member[i]] to just before the next line's. */
    int32_t *members;
    int32_t first_member[NQ_MAX_LINES + 1];
    int16_t coordinate[NQ_MAX_REQUIRED_LINES]; /* of each required line, on the board */
} nq_lines;

/* The board must be valid, and within NQ_MAX_CONSTRAINED_SIZE. If its fixed queens attack each
 * other, there are queens left to place and no open squares. NULL if memory runs out. */
nq_lines *nq_lines_new(const nq_board *board);
void nq_lines_free(nq_lines *lines);

/* Lists each line's members again, after `squares` has changed. */
void nq_lines_index(nq_lines *lines);

static inline int required_lines(const nq_lines *lines)
{
    return 2 * lines->queens;
}

/* Columns cross a row, and rows a column. */
static inline nq_direction crossing_direction(const nq_lines *lines, int required_line)
{
    return required_line < lines->queens ? NQ_COLUMN : NQ_ROW;
}

static inline int line_length(const nq_lines *lines, int line)
{
    return lines->first_member[line + 1] - lines->first_member[line];
}

static inline const int32_t *line_members(const nq_lines *lines, int line)
{
    return lines->members + lines->first_member[line];
}

/* Enters a queen on an open square into a solution. */
static inline void record_queen(const nq_lines *lines, int square, int32_t *columns)
{
    const uint16_t *line = lines->squares[square].line;
    columns[lines->coordinate[line[NQ_ROW]]] = lines->coordinate[line[NQ_COLUMN]];
}

#endif
