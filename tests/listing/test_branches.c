#include "listing/mirror.h"
#include "search/board_list.h"

/* Fills `listed`. Returns how many of the branches were the cover engine's. */
static int list_by_branches(const nq_problem *problem, nq_kind kind)
{
    nq_branch_lister *lister = nq_branch_lister_new(nq_isa_best(), kind);
    nq_branches branches;
    nq_list_branch branch = {0};
    int lasts = 0, covered = 0;
    double shares = 0;
    emptied(&listed, problem->size, kind == NQ_KIND_DISTINCT);
    for (nq_branches_start(&branches, problem, kind); nq_branches_next(&branches, &branch);) {
        nq_branch_lister_list(lister, &branch, &never, append, &listed);
        assert_int_equal(lasts, 0);
        lasts += branch.is_last;
        shares += branch.share;
        covered += branch.engine == NQ_ENGINE_COVER;
    }
    nq_branch_lister_free(lister);
    assert_int_equal(lasts, 1);
    assert_float_equal(shares, 1, 1e-6);
    for (size_t i = 1; i < listed.count; i++)
        assert_true(memcmp(listed.boards[i - 1], listed.boards[i], NQ_MAX_SIZE) < 0);
    return covered;
}

static void check_by_branches(int size, nq_kind kind, int published_column)
{
    nq_problem problem = nq_problem_empty_board(size);
    list_by_branches(&problem, kind);
    assert_int_equal(listed.count, published(size, published_column));
}

static void branches_cover_the_tree_in_order(UNUSED_STATE)
{
    for (int size = 0; size <= 13; size++)
        check_by_branches(size, NQ_KIND_ALL, ALL);
}

static void distinct_branches_keep_one_board_of_each_class(UNUSED_STATE)
{
    for (int size = 1; size <= 14; size++)
        check_by_branches(size, NQ_KIND_DISTINCT, DISTINCT);
}

static void assert_solutions_unchanged_by(nq_board_symmetry turn)
{
    for (size_t i = 0; i < listed.count; i++)
        for (int row = 0; row < listed.size; row++) {
            const uint8_t *columns = listed.boards[i];
            nq_square image = image_of_square((nq_square){row, columns[row]}, listed.size, turn);
            assert_true(naive_is_safe(columns, row, columns[row]) &&
                        columns[image.row] == image.column);
        }
}

static void symmetric_branches_give_every_symmetric_solution(UNUSED_STATE)
{
    for (int size = 1; size <= 18; size++) {
        check_by_branches(size, NQ_KIND_HALF_TURN, HALF_TURN);
        assert_solutions_unchanged_by(TURN_BY_HALF);
    }
    for (int size = 1; size <= 29; size++) {
        check_by_branches(size, NQ_KIND_QUARTER_TURN, QUARTER_TURN);
        assert_solutions_unchanged_by(TURN_BY_QUARTER);
    }
}

/* Upside down, such a board is easy for the naive solver. */
static void a_board_with_a_tight_bottom_keeps_its_order(UNUSED_STATE)
{
    enum { SIZE = 19 };
    uint64_t seed = 6;
    nq_problem problem = overlaid_solutions(&seed, SIZE, 4);
    for (int row = 0; row < 8; row++)
        problem.open[row] = first_bits(SIZE);
    assert_true(list_by_branches(&problem, NQ_KIND_ALL) > 0);
    nq_problem upside_down = nq_image_of_problem(&problem, REVERSE_ROWS);
    assert_int_equal(listed.count, naive_count(&upside_down));
    assert_true(listed.count > 100);
    for (size_t i = 0; i < listed.count; i++)
        for (int row = 0; row < SIZE; row++)
            assert_true(has_bit(problem.open[row], listed.boards[i][row]) &&
                        naive_is_safe(listed.boards[i], row, listed.boards[i][row]));
}

static void the_cover_engine_lists_more_boards_than_it_can_sort(UNUSED_STATE)
{
    nq_list_branch branch = {.problem = nq_problem_empty_board(13), .engine = NQ_ENGINE_COVER};
    nq_branch_lister *lister = nq_branch_lister_new(nq_isa_best(), NQ_KIND_ALL);
    nq_branch_lister_list(lister, &branch, &never, append, emptied(&listed, 13, false));
    nq_branch_lister_free(lister);
    expect_naive_boards(&branch.problem);
    assert_lists_equal();
}

/* With `first_half_unkept`, it is as if other threads were still at work on that half. */
static void check_mirror(int size, size_t budget_bytes, bool first_half_unkept)
{
    nq_branch_lister *lister = nq_branch_lister_new(nq_isa_best(), NQ_KIND_ALL);
    void *memory = malloc(budget_bytes);
    nq_mirror *mirror = nq_mirror_new(size, memory, budget_bytes);
    assert_true(lister && memory && mirror);
    nq_list_branch branch = {0};
    double shares = 0;
    emptied(&listed, size, false);
    for (bool ended = false; nq_mirror_next(mirror, &branch); ended = branch.is_last) {
        assert_false(ended);
        if (first_half_unkept && shares < 0.5 - 1e-9)
            nq_branch_lister_list(lister, &branch, &never, append, &listed);
        else
            nq_mirror_list(mirror, &branch, lister, &never, append, &listed);
        shares += branch.share;
    }
    nq_mirror_free(mirror);
    free(memory);
    nq_branch_lister_free(lister);
    assert_true(branch.is_last);
    assert_float_equal(shares, 1, 1e-6);
    assert_lists_equal();
}

static void a_mirror_lists_the_same_boards_whatever_it_has_kept(UNUSED_STATE)
{
    for (int size = 2; size <= 13; size++) {
        nq_problem problem = nq_problem_empty_board(size);
        expect_naive_boards(&problem);
        for (size_t budget_bytes = 1; budget_bytes <= 1 << 21; budget_bytes *= 8)
            check_mirror(size, budget_bytes, false);
        check_mirror(size, 1 << 21, true);
    }
}

/* A board of 16 fills every bit that is kept. Images need no lister. */
static void kept_boards_of_the_largest_size_are_mirrored_without_a_search(UNUSED_STATE)
{
    nq_branch_lister *lister = nq_branch_lister_new(nq_isa_best(), NQ_KIND_ALL);
    void *memory = malloc(1 << 21);
    nq_mirror *mirror = nq_mirror_new(16, memory, 1 << 21);
    assert_true(lister && memory && mirror);
    nq_list_branch first, last;
    assert_true(nq_mirror_next(mirror, &first));
    while (nq_mirror_next(mirror, &last) && !last.is_last)
        continue;
    nq_mirror_list(mirror, &first, lister, &never, append, emptied(&listed, 16, false));
    nq_mirror_list(mirror, &last, NULL, &never, append, emptied(&listed, 16, false));
    nq_mirror_free(mirror);
    free(memory);
    nq_branch_lister_free(lister);
    expect_naive_boards(&last.problem);
    assert_true(expected.count > 0);
    assert_lists_equal();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(branches_cover_the_tree_in_order),
        cmocka_unit_test(distinct_branches_keep_one_board_of_each_class),
        cmocka_unit_test(symmetric_branches_give_every_symmetric_solution),
        cmocka_unit_test(a_board_with_a_tight_bottom_keeps_its_order),
        cmocka_unit_test(the_cover_engine_lists_more_boards_than_it_can_sort),
        cmocka_unit_test(a_mirror_lists_the_same_boards_whatever_it_has_kept),
        cmocka_unit_test(kept_boards_of_the_largest_size_are_mirrored_without_a_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
