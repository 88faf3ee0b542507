#include "board/symmetry.h"

#include <string.h>

nq_problem nq_image_of_problem(const nq_problem *problem, nq_board_symmetry symmetry)
{
    nq_problem image = {.size = problem->size};
    for (int row = 0; row < problem->size; row++)
        for (uint32_t open = problem->open[row]; open; open &= open - 1) {
            nq_square to =
                image_of_square((nq_square){row, lowest_bit(open)}, image.size, symmetry);
            image.open[to.row] |= UINT32_C(1) << to.column;
        }
    return image;
}

bool nq_problem_has_symmetry(const nq_problem *problem, nq_board_symmetry symmetry)
{
    nq_problem image = nq_image_of_problem(problem, symmetry);
    return memcmp(image.open, problem->open, sizeof image.open) == 0;
}

bool nq_is_least_of_class(const uint8_t *columns, int size)
{
    uint8_t rows[NQ_MAX_SIZE];
    for (int row = 0; row < size; row++)
        rows[columns[row]] = (uint8_t)row;

    const nq_queens queens = {columns, rows, size};
    for (nq_board_symmetry symmetry = 1; symmetry < BOARD_SYMMETRIES; symmetry++)
        for (int row = 0; row < size; row++) {
            int column = image_column_in_row(queens, symmetry, row);
            if (column < columns[row])
                return false;
            if (column > columns[row])
                break;
        }
    return true;
}
