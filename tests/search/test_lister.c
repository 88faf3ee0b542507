#include "board_list.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_lists_small_boards),
        cmocka_unit_test(every_kernel_lists_seeded_problems),
        cmocka_unit_test(trees_of_any_depth_are_listed),
        cmocka_unit_test(more_solutions_than_the_kernel_holds_are_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
