#include "board/symmetry.h"
#include "search/mirror.h"
#include "support.h"

enum { MAX_BOARDS = 80000 };

typedef struct board_list {
    int size;
    bool only_least;
    size_t count;
    uint8_t boards[MAX_BOARDS][NQ_MAX_SIZE];
} board_list;

static board_list expected, listed;

static void append(const uint8_t *columns, void *context)
{
    board_list *list = context;
    if (list->only_least && !nq_is_least_of_class(columns, list->size))
        return;
    assert_true(list->count < MAX_BOARDS);
    memcpy(list->boards[list->count++], columns, NQ_MAX_SIZE); /* the padding is compared too */
}

static board_list *emptied(board_list *list, int size, bool only_least)
{
    list->size = size;
    list->only_least = only_least;
    list->count = 0;
    return list;
}

static void expect_naive_boards(const nq_problem *problem)
{
    uint8_t columns[NQ_MAX_SIZE] = {0};
    naive_solve(problem, columns, 0, append, emptied(&expected, problem->size, false));
}

static void assert_lists_equal(void)
{
    assert_int_equal(listed.count, expected.count);
    assert_true(memcmp(listed.boards, expected.boards, listed.count * NQ_MAX_SIZE) == 0);
}

static void check_in_one_piece(const nq_problem *problem)
{
    expect_naive_boards(problem);
    for (int i = 0; kernels_to_test(i); i++) {
        nq_lister *lister = nq_lister_new(kernels_to_test(i));
        nq_lister_list(lister, problem, &never, append, emptied(&listed, problem->size, false));
        free(lister);
        assert_lists_equal();
    }
}

static void every_kernel_lists_small_boards(UNUSED_STATE)
{
    for (int size = 0; size <= 10; size++) {
        nq_problem problem = nq_problem_empty_board(size);
        check_in_one_piece(&problem);
    }
}

static void every_kernel_lists_seeded_problems(UNUSED_STATE)
{
    uint64_t seed = 4;
    for (int round = 0; round < 87; round++) {
        int size = 4 + round % 29, free_rows = random_below(&seed, size > 24 ? 15 : 12);
        nq_problem problem = random_problem(&seed, size, free_rows);
        check_in_one_piece(&problem);
    }
}

static void trees_of_any_depth_are_listed(UNUSED_STATE)
{
    uint64_t seed = 5;
    for (int size = 12; size <= NQ_MAX_SIZE; size++) {
        nq_problem problem = overlaid_solutions(&seed, size, 4);
        check_in_one_piece(&problem);
        assert_true(listed.count > 1);
    }
}

static void more_solutions_than_the_kernel_holds_are_listed(UNUSED_STATE)
{
    nq_problem problem = nq_problem_empty_board(13);
    check_in_one_piece(&problem);
    assert_true(listed.count > (size_t)2 * MAX_PATHS);
}

static void check_by_branches(int size, bool distinct)
{
    nq_problem problem = nq_problem_empty_board(size);
    nq_lister *lister = nq_lister_new(nq_search_kernels_for(nq_isa_best()));
    nq_branches branches;
    nq_branch branch = {0};
    int lasts = 0;
    double shares = 0;
    emptied(&listed, size, distinct);
    for (nq_branches_start(&branches, &problem, distinct); nq_branches_next(&branches, &branch);) {
        nq_lister_list(lister, &branch.problem, &never, append, &listed);
        assert_int_equal(lasts, 0);
        lasts += branch.is_last;
        shares += branch.share;
    }
    free(lister);
    assert_int_equal(lasts, 1);
    assert_float_equal(shares, 1, 1e-6);
    assert_int_equal(listed.count, published(size, distinct ? DISTINCT : ALL));
    for (size_t i = 1; i < listed.count; i++)
        assert_true(memcmp(listed.boards[i - 1], listed.boards[i], NQ_MAX_SIZE) < 0);
}

static void branches_cover_the_tree_in_order(UNUSED_STATE)
{
    for (int size = 0; size <= 13; size++)
        check_by_branches(size, false);
}

static void distinct_branches_keep_one_board_of_each_class(UNUSED_STATE)
{
    for (int size = 1; size <= 14; size++)
        check_by_branches(size, true);
}

/* With `first_half_unkept`, it is as if other threads were still at work on that half. */
static void check_mirror(int size, size_t budget_bytes, bool first_half_unkept)
{
    nq_lister *lister = nq_lister_new(nq_search_kernels_for(nq_isa_best()));
    void *memory = malloc(budget_bytes);
    nq_mirror *mirror = nq_mirror_new(size, memory, budget_bytes);
    assert_true(lister && memory && mirror);
    nq_branch branch = {0};
    double shares = 0;
    emptied(&listed, size, false);
    for (bool ended = false; nq_mirror_next(mirror, &branch); ended = branch.is_last) {
        assert_false(ended);
        if (first_half_unkept && shares < 0.5 - 1e-9)
            nq_lister_list(lister, &branch.problem, &never, append, &listed);
        else
            nq_mirror_list(mirror, &branch, lister, &never, append, &listed);
        shares += branch.share;
    }
    nq_mirror_free(mirror);
    free(memory);
    free(lister);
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
    nq_lister *lister = nq_lister_new(nq_search_kernels_for(nq_isa_best()));
    void *memory = malloc(1 << 21);
    nq_mirror *mirror = nq_mirror_new(16, memory, 1 << 21);
    assert_true(lister && memory && mirror);
    nq_branch first, last;
    assert_true(nq_mirror_next(mirror, &first));
    while (nq_mirror_next(mirror, &last) && !last.is_last)
        continue;
    nq_mirror_list(mirror, &first, lister, &never, append, emptied(&listed, 16, false));
    nq_mirror_list(mirror, &last, NULL, &never, append, emptied(&listed, 16, false));
    nq_mirror_free(mirror);
    free(memory);
    free(lister);
    expect_naive_boards(&last.problem);
    assert_true(expected.count > 0);
    assert_lists_equal();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_lists_small_boards),
        cmocka_unit_test(every_kernel_lists_seeded_problems),
        cmocka_unit_test(trees_of_any_depth_are_listed),
        cmocka_unit_test(more_solutions_than_the_kernel_holds_are_listed),
        cmocka_unit_test(branches_cover_the_tree_in_order),
        cmocka_unit_test(distinct_branches_keep_one_board_of_each_class),
        cmocka_unit_test(a_mirror_lists_the_same_boards_whatever_it_has_kept),
        cmocka_unit_test(kept_boards_of_the_largest_size_are_mirrored_without_a_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
