#include "solve/lines.h"

#include <stdlib.h>
#include <string.h>

enum { FREE, BLOCKED, FIXED };

/* Which lines of the whole board hold a fixed queen. */
typedef struct taken_lines {
    bool row[NQ_MAX_CONSTRAINED_SIZE], column[NQ_MAX_CONSTRAINED_SIZE];
    bool rising[2 * NQ_MAX_CONSTRAINED_SIZE], falling[2 * NQ_MAX_CONSTRAINED_SIZE];
} taken_lines;

static bool is_attacked(const taken_lines *taken, int size, int row, int column)
{
    return taken->row[row] || taken->column[column] || taken->rising[row + column] ||
           taken->falling[size + row - column];
}

/* False if one is attacked, or stands on a blocked square. */
static bool place_fixed_queens(const nq_board *board, uint8_t *grid, taken_lines *taken)
{
    int size = board->size;
    for (size_t i = 0; i < board->queen_count; i++) {
        int row = board->queens[i].row, column = board->queens[i].column;
        if (grid[row * size + column] == FIXED)
            continue;
        if (grid[row * size + column] == BLOCKED || is_attacked(taken, size, row, column))
            return false;
        grid[row * size + column] = FIXED;
        taken->row[row] = taken->column[column] = true;
        taken->rising[row + column] = taken->falling[size + row - column] = true;
    }
    return true;
}

static void number_lines(nq_lines *lines, const taken_lines *taken)
{
    int count = 0;
    for (int row = 0; row < lines->size; row++)
        if (!taken->row[row])
            lines->coordinate[count++] = row;
    lines->queens = count;
    for (int column = 0; column < lines->size; column++)
        if (!taken->column[column])
            lines->coordinate[count++] = column;
    lines->line_count = count + 4 * lines->size;
}

static void list_open_squares(nq_lines *lines, const uint8_t *grid, const taken_lines *taken)
{
    int size = lines->size, diagonals = required_lines(lines);
    for (int row_line = 0; row_line < lines->queens; row_line++) {
        for (int column_line = lines->queens; column_line < diagonals; column_line++) {
            int row = lines->coordinate[row_line], column = lines->coordinate[column_line];
            if (grid[row * size + column] == FREE && !is_attacked(taken, size, row, column))
                lines->squares[lines->square_count++] =
                    (nq_open_square){{row_line, column_line, diagonals + row + column,
                                      diagonals + 3 * size + row - column}};
        }
    }
}

void nq_lines_index(nq_lines *lines)
{
    /* A counting sort. Each entry first marks its line's end, and moves back to its start. */
    int32_t *first = lines->first_member;
    memset(first, 0, sizeof lines->first_member);
    for (int square = 0; square < lines->square_count; square++)
        for (int direction = 0; direction < NQ_DIRECTIONS; direction++)
            first[lines->squares[square].line[direction]]++;
    for (int line = 1; line <= lines->line_count; line++)
        first[line] += first[line - 1];
    for (int square = lines->square_count - 1; square >= 0; square--)
        for (int direction = 0; direction < NQ_DIRECTIONS; direction++)
            lines->members[--first[lines->squares[square].line[direction]]] = square;
}

static void fill_lines(nq_lines *lines, const nq_board *board, uint8_t *grid)
{
    lines->size = board->size;
    for (size_t i = 0; i < board->blocked_count; i++)
        grid[board->blocked[i].row * board->size + board->blocked[i].column] = BLOCKED;
    taken_lines taken = {0};
    bool legal = place_fixed_queens(board, grid, &taken);
    if (!legal)
        taken = (taken_lines){0};
    number_lines(lines, &taken);
    if (legal)
        list_open_squares(lines, grid, &taken);
    nq_lines_index(lines);
}

nq_lines *nq_lines_new(const nq_board *board)
{
    size_t area = (size_t)board->size * board->size;
    nq_lines *lines = calloc(1, sizeof *lines);
    if (!lines)
        return NULL;
    lines->squares = malloc(area * sizeof *lines->squares);
    lines->members = malloc(NQ_DIRECTIONS * area * sizeof *lines->members);
    uint8_t *grid = calloc(area, 1);
    if (grid && lines->squares && lines->members) {
        fill_lines(lines, board, grid);
    } else {
        nq_lines_free(lines);
        lines = NULL;
    }
    free(grid);
    return lines;
}

void nq_lines_free(nq_lines *lines)
{
    if (!lines)
        return;
    free(lines->squares);
    free(lines->members);
    free(lines);
}
