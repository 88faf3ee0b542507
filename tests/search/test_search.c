#include <pthread.h>
#include <unistd.h>

#include "search/rim.h"
#include "support.h"

static nq_sum *open_split(const nq_problem *problem, const nq_search_kernels *kernels, int rows)
{
    nq_sum *sum;
    assert_int_equal(nq_search_open_split(problem, kernels, rows, &sum), NQ_OK);
    return sum;
}

static nq_sum *open_best(const nq_problem *problem)
{
    return open_split(problem, nq_search_kernels_for(nq_isa_best()), -1);
}

static void every_kernel_gives_the_published_counts(UNUSED_STATE)
{
    for (int i = 0; kernels_to_test(i); i++)
        for (int size = 0; size <= 13; size++) {
            nq_problem problem = nq_problem_empty_board(size);
            nq_sum *sum = open_split(&problem, kernels_to_test(i), -1);
            assert_u128_equal(total_of(sum, size <= 11), published(size, ALL));
        }
}

static void every_kernel_counts_seeded_problems_unit_by_unit(UNUSED_STATE)
{
    uint64_t seed = 1, solutions = 0;
    for (int round = 0; round < 290; round++) {
        int size = 4 + round % 29, free_rows = random_below(&seed, size > 20 ? 16 : 12);
        nq_problem problem = random_problem(&seed, size, free_rows);
        uint64_t expected = naive_count(&problem);
        for (int i = 0; kernels_to_test(i); i++)
            assert_u128_equal(total_of(open_split(&problem, kernels_to_test(i), round % 3), true),
                              expected);
        solutions += expected;
    }
    assert_true(solutions > 1000);
}

static void the_count_is_the_same_at_every_split_depth(UNUSED_STATE)
{
    const nq_search_kernels *kernels = nq_search_kernels_for(nq_isa_best());
    uint64_t seed = 2;
    for (int rows = 0; rows <= 5; rows++)
        for (int size = 4; size <= 10; size++) {
            nq_problem empty = nq_problem_empty_board(size);
            nq_problem narrowed = random_problem(&seed, size + 8, 9);
            assert_u128_equal(total_of(open_split(&empty, kernels, rows), false),
                              published(size, ALL));
            assert_u128_equal(total_of(open_split(&narrowed, kernels, rows), false),
                              naive_count(&narrowed));
        }
}

static void impossible_problems_count_zero(UNUSED_STATE)
{
    nq_problem attacking = nq_problem_empty_board(32), no_column = attacking, clashing = attacking;
    nq_problem_fix_queen(&attacking, 30, 5);
    nq_problem_fix_queen(&attacking, 31, 6);
    for (int row = 0; row < 32; row++)
        nq_problem_block_square(&no_column, row, 31);
    clashing.open[20] = clashing.open[31] = 1; /* by blocked squares alone */
    assert_u128_equal(total_of(open_best(&attacking), false), 0);
    assert_u128_equal(total_of(open_best(&no_column), false), 0);
    assert_u128_equal(total_of(open_best(&clashing), false), 0);
}

/* The edges of a board hold four queens, or three if one is in a corner. */
static uint64_t naive_rim_count(int size)
{
    int last = size - 1;
    uint64_t count = 0;
    for (int code = 0; code < size * size * size * size; code++) {
        int rows[] = {0, last, code % size, code / size % size};
        int columns[] = {code / size / size % size, code / size / size / size, 0, last};
        bool peaceful = true;
        for (int a = 0; a < 4; a++)
            for (int b = 0; b < a; b++) {
                int down = abs(rows[a] - rows[b]), across = abs(columns[a] - columns[b]);
                peaceful &= (!down && !across) || (down && across && down != across);
            }
        count += peaceful;
    }
    return count;
}

static void the_classes_of_rims_cover_every_rim_at_every_size(UNUSED_STATE)
{
    static nq_rim rims[1 << 20];
    for (int size = 4; size <= NQ_MAX_SIZE; size++) {
        size_t count = nq_rims_list(size, rims);
        assert_in_range(count, 1, nq_rims_bound(size));
        uint64_t images = 0;
        for (size_t i = 0; i < count; i++)
            images += rims[i].images;
        assert_int_equal(images, naive_rim_count(size));
    }
}

/* Checkpoints depend on these. If one changes, so must the definition's name. */
static void the_units_are_frozen(UNUSED_STATE)
{
    static const struct {
        int size;
        bool with_queen;
        uint64_t units, first_cost, middle_value;
    } frozen[] = {
        {12, false, 730, 1624, 8},         {17, false, 4319, 1288012, 30912},
        {17, true, 4096, 131004, 211},     {24, false, 5750272, 4798914913, 0},
        {24, true, 4194304, 300378752, 0}, {32, false, 21296640, 577317710556957928, 0},
    };
    for (size_t i = 0; i < COUNT_OF(frozen); i++) {
        nq_problem problem = nq_problem_empty_board(frozen[i].size);
        if (frozen[i].with_queen)
            nq_problem_fix_queen(&problem, 7, 2);
        nq_sum *sum = open_best(&problem);
        assert_string_equal(sum->definition, "search/1");
        assert_int_equal(sum->unit_count, frozen[i].units);
        assert_int_equal(sum->methods->batch(sum, 0).cost, frozen[i].first_cost);
        if (frozen[i].middle_value) {
            nq_u128 value;
            sum->methods->recount_unit(sum, sum->unit_count / 2, &never, &value);
            assert_u128_equal(value, frozen[i].middle_value);
        }
        sum->methods->close(sum);
    }
}

static void the_cost_follows_the_free_rows_wherever_they_are(UNUSED_STATE)
{
    uint64_t seed = 3;
    for (int round = 0; round < 20; round++) {
        nq_problem problem = random_problem(&seed, 32, 14);
        assert_in_range(nq_search_cost(&problem), 1, 100 * 1000 * 1000);
    }
    uint64_t previous = 0;
    for (int size = 10; size <= 28; size++) {
        nq_problem problem = nq_problem_empty_board(size);
        assert_true(nq_search_cost(&problem) > previous);
        previous = nq_search_cost(&problem);
    }
}

static void *stop_soon(void *stop)
{
    usleep(20 * 1000);
    *(nq_stop_flag *)stop = true;
    return NULL;
}

static void a_unit_of_years_can_be_stopped(UNUSED_STATE)
{
    nq_problem problem = nq_problem_empty_board(32);
    for (int i = 0; kernels_to_test(i); i++) {
        nq_sum *sum = open_split(&problem, kernels_to_test(i), 0);
        void *scratch = new_scratch(sum);
        nq_stop_flag stop = false;
        nq_u128 value;
        pthread_t stopper;
        assert_int_equal(pthread_create(&stopper, NULL, stop_soon, &stop), 0);
        assert_int_equal(sum_count_unit(sum, scratch, 0, &stop, &value), NQ_CANCELLED);
        assert_int_equal(sum->methods->recount_unit(sum, 0, &stop, &value), NQ_CANCELLED);
        pthread_join(stopper, NULL);
        free(scratch);
        sum->methods->close(sum);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_gives_the_published_counts),
        cmocka_unit_test(every_kernel_counts_seeded_problems_unit_by_unit),
        cmocka_unit_test(the_count_is_the_same_at_every_split_depth),
        cmocka_unit_test(impossible_problems_count_zero),
        cmocka_unit_test(the_classes_of_rims_cover_every_rim_at_every_size),
        cmocka_unit_test(the_units_are_frozen),
        cmocka_unit_test(the_cost_follows_the_free_rows_wherever_they_are),
        cmocka_unit_test(a_unit_of_years_can_be_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
