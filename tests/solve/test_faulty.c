/* nq_solve with searches that go wrong, to show that its verification can fail. */
#include "solve/constrained.h"
#include "solve/empty.h"
#include "support.h"

#define UNUSED __attribute__((unused))

__typeof__(nq_solve_empty) faulty_empty __asm__("__wrap_nq_solve_empty");
__typeof__(nq_solve_constrained) faulty_constrained __asm__("__wrap_nq_solve_constrained");

/* Puts every queen on one diagonal. */
nq_status faulty_empty(int size, nq_random random UNUSED, nq_monitor *monitor UNUSED,
                       int32_t *columns, nq_error *error UNUSED)
{
    for (int row = 0; row < size; row++)
        columns[row] = row;
    return NQ_OK;
}

/* Solves the empty board of size 4, whatever is fixed or blocked. */
nq_status faulty_constrained(const nq_board *board UNUSED, nq_random random UNUSED,
                             const nq_team_spec *team UNUSED, nq_monitor *monitor UNUSED,
                             int32_t *columns, bool *found, nq_error *error UNUSED)
{
    memcpy(columns, (int32_t[]){1, 3, 0, 2}, 4 * sizeof *columns);
    *found = true;
    return NQ_OK;
}

static void assert_caught(const test_board *test, const char *fault)
{
    int32_t columns[NQ_EMPTY_FROM_SIZE];
    bool found = true;
    nq_error error;
    assert_int_equal(nq_solve(&test->board, NULL, NULL, columns, &found, &error), NQ_ERROR_CHECK);
    assert_false(found);
    assert_contains(error.message, fault);
}

static void a_wrong_board_is_never_given_as_a_solution(UNUSED_STATE)
{
    assert_caught(empty_board(NQ_EMPTY_FROM_SIZE), "diagonal");
    test_board *test = empty_board(4);
    block(test, 0, 1);
    assert_caught(test, "blocked");
    test = empty_board(4);
    fix_queen(test, 0, 2);
    assert_caught(test, "missing-queen");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_board_is_never_given_as_a_solution),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
