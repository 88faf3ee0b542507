#include "search/rim.h"

#include <stdlib.h>

#include "board/symmetry.h"

/* Two queens may share a board if they keep out of each other's lines, or are the same queen. */
static bool compatible(int rows_apart, int columns_apart)
{
    if (!rows_apart || !columns_apart)
        return rows_apart == columns_apart;
    return abs(rows_apart) != abs(columns_apart);
}

static bool is_peaceful(nq_rim rim, int last)
{
    return compatible(last, rim.top - rim.bottom) && compatible(rim.left - rim.right, last) &&
           compatible(rim.left, rim.top) && compatible(rim.right, last - rim.top) &&
           compatible(last - rim.left, rim.bottom) &&
           compatible(last - rim.right, last - rim.bottom);
}

static nq_rim image_of_rim(nq_queens queens, nq_board_symmetry symmetry)
{
    int last = queens.size - 1;
    return (nq_rim){.top = (uint8_t)image_column_in_row(queens, symmetry, 0),
                    .bottom = (uint8_t)image_column_in_row(queens, symmetry, last),
                    .left = (uint8_t)image_row_in_column(queens, symmetry, 0),
                    .right = (uint8_t)image_row_in_column(queens, symmetry, last)};
}

/* The rim with the lowest key stands for its class. The search goes down the board, and its tree is
 * smallest with the top queen near the middle and the bottom queen near a corner. */
static int sort_key(nq_rim rim, int last)
{
    int off_centre = abs(2 * rim.top - last) - abs(2 * rim.bottom - last);
    return (off_centre + last) << 20 | rim.top << 15 | rim.bottom << 10 | rim.left << 5 | rim.right;
}

/* The size of the rim's class, or 0 if another rim stands for it. */
static uint8_t count_images(nq_rim rim, int last)
{
    uint8_t column_in_row[NQ_MAX_SIZE], row_in_column[NQ_MAX_SIZE]; /* only the edges are read */
    column_in_row[0] = rim.top;
    column_in_row[last] = rim.bottom;
    row_in_column[0] = rim.left;
    row_in_column[last] = rim.right;
    const nq_queens queens = {column_in_row, row_in_column, last + 1};

    int own_key = sort_key(rim, last), unchanged = 1;
#pragma GCC unroll 7
    for (nq_board_symmetry symmetry = 1; symmetry < BOARD_SYMMETRIES; symmetry++) {
        int key = sort_key(image_of_rim(queens, symmetry), last);
        if (key < own_key)
            return 0;
        unchanged += key == own_key;
    }
    return (uint8_t)(BOARD_SYMMETRIES / unchanged);
}

bool nq_rim_has_corner(nq_rim rim, int size)
{
    return rim.top == 0 || rim.top == size - 1 || rim.bottom == 0 || rim.bottom == size - 1;
}

static size_t list_sides(nq_rim rim, int size, nq_rim *rims)
{
    size_t count = 0;
    for (int sides = 0; sides < size * size; sides++) {
        rim.left = (uint8_t)(sides / size);
        rim.right = (uint8_t)(sides % size);
        rim.images = is_peaceful(rim, size - 1) ? count_images(rim, size - 1) : 0;
        if (rim.images)
            rims[count++] = rim;
    }
    return count;
}

size_t nq_rims_list(int size, nq_rim *rims)
{
    size_t count = 0;
    for (int corner = 1; corner >= 0; corner--)
        for (int ends = 0; ends < size * size; ends++) {
            nq_rim rim = {.top = (uint8_t)(ends / size), .bottom = (uint8_t)(ends % size)};
            if (nq_rim_has_corner(rim, size) == corner)
                count += list_sides(rim, size, rims + count);
        }
    return count;
}

void nq_rim_place(nq_rim rim, nq_problem *problem)
{
    int last = problem->size - 1;
    nq_problem_fix_queen(problem, 0, rim.top);
    nq_problem_fix_queen(problem, last, rim.bottom);
    nq_problem_fix_queen(problem, rim.left, 0);
    nq_problem_fix_queen(problem, rim.right, last);
}
