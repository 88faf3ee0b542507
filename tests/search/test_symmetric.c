#include "search/symmetric.h"
#include "support.h"

static nq_sum *open_turn(int size, nq_turn turn)
{
    nq_sum *sum;
    assert_int_equal(nq_symmetric_open(size, turn, &sum), NQ_OK);
    return sum;
}

static void half_turn_counts_are_the_published_ones(UNUSED_STATE)
{
    assert_u128_equal(total_of(open_turn(0, NQ_HALF_TURN), true), 1);
    for (int size = 1; size <= 22; size++)
        assert_u128_equal(total_of(open_turn(size, NQ_HALF_TURN), size <= 18),
                          published(size, HALF_TURN));
}

static void quarter_turn_counts_are_the_published_ones(UNUSED_STATE)
{
    for (int size = 0; size <= NQ_MAX_SIZE; size++)
        assert_u128_equal(total_of(open_turn(size, NQ_QUARTER_TURN), size <= 28),
                          published(size, QUARTER_TURN));
}

static void a_stopped_unit_gives_no_value(UNUSED_STATE)
{
    nq_sum *sum = open_turn(32, NQ_HALF_TURN);
    nq_stop_flag stop = true;
    nq_u128 value;
    assert_int_equal(sum_count_unit(sum, NULL, 1, &stop, &value), NQ_CANCELLED);
    assert_int_equal(sum->methods->recount_unit(sum, 1, &stop, &value), NQ_CANCELLED);
    sum->methods->close(sum);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_turn_counts_are_the_published_ones),
        cmocka_unit_test(quarter_turn_counts_are_the_published_ones),
        cmocka_unit_test(a_stopped_unit_gives_no_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
