#include "cover/plain.h"

#include "board/symmetry.h"

nq_line nq_tightest_line(const nq_partial *partial)
{
    const nq_problem *rows = &partial->problem;
    const nq_problem columns = nq_image_of_problem(rows, TRANSPOSE);
    nq_line tightest = {0};
    int fewest = NQ_MAX_SIZE + 1;
    for (int is_column = 0; is_column < 2; is_column++) {
        uint32_t filled = is_column ? partial->filled_columns : partial->filled_rows;
        for (int index = 0; index < rows->size; index++) {
            uint32_t squares = is_column ? columns.open[index] : rows->open[index];
            if (!has_bit(filled, index) && count_bits(squares) < fewest) {
                fewest = count_bits(squares);
                tightest = (nq_line){is_column, index, squares};
            }
        }
    }
    return tightest;
}

static nq_square square_of(nq_line line, int square)
{
    return line.is_column ? (nq_square){square, line.index} : (nq_square){line.index, square};
}

void nq_confine_to(nq_partial *partial, nq_line line)
{
    nq_problem *problem = &partial->problem;
    if (count_bits(line.squares) == 1) {
        nq_square queen = square_of(line, lowest_bit(line.squares));
        nq_problem_fix_queen(problem, queen.row, queen.column);
        partial->filled_rows |= UINT32_C(1) << queen.row;
        partial->filled_columns |= UINT32_C(1) << queen.column;
        return;
    }
    for (uint32_t others = first_bits(problem->size) & ~line.squares; others;
         others &= others - 1) {
        nq_square closed = square_of(line, lowest_bit(others));
        nq_problem_block_square(problem, closed.row, closed.column);
    }
}

static uint64_t count_from(const nq_partial *partial, const nq_stop_flag *stop)
{
    if (is_solved(partial))
        return 1;
    uint64_t solutions = 0;
    nq_line line = nq_tightest_line(partial);
    for (uint32_t open = line.squares; open && !stop_requested(stop); open &= open - 1) {
        nq_partial child = *partial;
        line.squares = open & -open;
        nq_confine_to(&child, line);
        solutions += count_from(&child, stop);
    }
    return solutions;
}

uint64_t nq_cover_plain_count(const nq_problem *problem, const nq_stop_flag *stop)
{
    return count_from(&(nq_partial){.problem = *problem}, stop);
}
