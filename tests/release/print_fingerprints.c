/* Prints the fingerprint of every definition of units, on each kind of board and at every size. */
#include <inttypes.h>
#include <stdio.h>

#include "fingerprint.h"

/* The least constraint: it ends all symmetry, and leaves the most units. */
static nq_problem one_blocked_square(int size)
{
    nq_problem problem = nq_problem_empty_board(size);
    if (size)
        nq_problem_block_square(&problem, size / 3, size / 2);
    return problem;
}

/* A few queens that leave each other in peace, and an eighth of the other rows' squares blocked. */
static nq_problem queens_and_blocks(int size)
{
    nq_problem problem = nq_problem_empty_board(size);
    for (int row = 0; row < size; row++) {
        if (row % 3 == 1 && 2 * row < size) {
            nq_problem_fix_queen(&problem, row, 2 * row);
            continue;
        }
        for (int column = 0; column < size; column++)
            if (scramble(row * size + column) % 8 == 0)
                nq_problem_block_square(&problem, row, column);
    }
    return problem;
}

/* Rows in pairs, as a solution needs: as many even white rows as odd ones, or one more. */
static nq_problem white_rows(int size)
{
    nq_problem problem = nq_problem_empty_board(size);
    uint32_t last_row = size % 2 ? UINT32_C(1) << (size - 1) : 0;
    nq_problem_set_white_rows(&problem, (UINT32_C(0xc33c3cc3) | last_row) & first_bits(size));
    return problem;
}

/* The last rows need all of the first columns, which only matching finds out. */
static nq_problem crowded_corner(int size)
{
    nq_problem problem = nq_problem_empty_board(size);
    for (int row = size - size / 3; row < size; row++)
        problem.open[row] = first_bits(size / 3);
    return problem;
}

static const struct {
    const char *definition, *board;
    fingerprint (*take)(const nq_problem *problem);
    nq_problem (*make_board)(int size);
} jobs[] = {
    {"join/1", "empty", join_fingerprint, nq_problem_empty_board},
    {"join/1", "blocked", join_fingerprint, one_blocked_square},
    {"join/1", "queens", join_fingerprint, queens_and_blocks},
    {"join/1", "white-rows", join_fingerprint, white_rows},
    {"search/1", "empty", search_fingerprint, nq_problem_empty_board},
    {"search/1", "blocked", search_fingerprint, one_blocked_square},
    {"search/1", "queens", search_fingerprint, queens_and_blocks},
    {"search/1", "white-rows", search_fingerprint, white_rows},
    {"half-turn/1", "empty", half_turn_fingerprint, nq_problem_empty_board},
    {"quarter-turn/1", "empty", quarter_turn_fingerprint, nq_problem_empty_board},
    {"cover/1", "empty", cover_fingerprint, nq_problem_empty_board},
    {"cover/1", "queens", cover_fingerprint, queens_and_blocks},
    {"cover/1", "white-rows", cover_fingerprint, white_rows},
    {"cover/1", "crowded", cover_fingerprint, crowded_corner},
    {"join/2", "empty", star_join_fingerprint, nq_problem_empty_board},
};

int main(void)
{
    puts("definition\tboard\tn\tunits\tbatches\tunit_hash\tbatch_hash");
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++)
        for (int size = 0; size <= 32; size++) {
            nq_problem problem = jobs[i].make_board(size);
            fingerprint print = jobs[i].take(&problem);
            printf("%s\t%s\t%d\t%" PRIu64 "\t%" PRIu64 "\t%016" PRIx64 "\t%016" PRIx64 "\n",
                   jobs[i].definition, jobs[i].board, size, print.unit_count, print.batch_count,
                   print.unit_hash, print.batch_hash);
        }
    return 0;
}
