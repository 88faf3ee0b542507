#include "job/engine_choice.h"
#include "job/identity.h"
#include "platform/system.h"
#include "support/testing.h"

static nq_job prepared(nq_request request)
{
    nq_job job;
    assert_int_equal(nq_job_prepare(&job, &request, &(nq_options){0}, NULL), NQ_OK);
    return job;
}

/* Size 12 has solutions in all three terms. */
static void a_distinct_job_tiles_its_units_and_recounts_them(UNUSED_STATE)
{
    for (nq_engine engine = NQ_ENGINE_JOIN; nq_engine_name(engine); engine++) {
        nq_job job = prepared((nq_request){.size = 12, .kind = NQ_KIND_DISTINCT, .engine = engine});
        assert_int_equal(nq_job_open(&job, NULL, NULL), NQ_OK);
        const nq_sum *sum = job.sum;
        assert_contains(sum->definition, nq_engine_name(engine));
        assert_contains(sum->definition, "+2*quarter-turn/");
        uint64_t units = 0;
        for (uint64_t index = 0; index < sum->batch_count; index++) {
            nq_batch batch = sum_batch(sum, index);
            assert_int_equal(batch.first_unit, units);
            units += batch.unit_count;
        }
        assert_int_equal(units, sum->unit_count);

        void *scratch = nq_system_map(sum->scratch_bytes, false);
        nq_stop_flag never = false;
        nq_u128 total = 0, value, again;
        while (units--) {
            assert_int_equal(sum_count_unit(sum, scratch, units, &never, &value), NQ_OK);
            assert_int_equal(sum_recount_unit(sum, units, &never, &again), NQ_OK);
            assert_u128_equal(value, again);
            total += value;
        }
        assert_u128_equal(total, 14200 + 80 + 2 * 8);
        nq_system_unmap(scratch, sum->scratch_bytes);
        nq_job_close(&job);
    }
}

static void a_total_is_divided_and_judged(UNUSED_STATE)
{
    nq_job job = prepared((nq_request){.size = 8, .kind = NQ_KIND_DISTINCT});
    nq_result result;
    assert_int_equal(nq_job_conclude(&job, 96, &result, NULL), NQ_OK);
    assert_int_equal(result.solutions.low, 12);
    assert_int_equal(result.check, NQ_CHECK_MATCH);
    assert_int_equal(nq_job_conclude(&job, 104, &result, NULL), NQ_OK);
    assert_int_equal(result.check, NQ_CHECK_MISMATCH);
    assert_int_equal(nq_job_conclude(&job, 97, &result, NULL), NQ_ERROR_CHECK);
    nq_job_close(&job);
}

static void auto_joins_a_board_with_few_queens(UNUSED_STATE)
{
    enum { SIZE = 20 };
    for (int square = 0; square < SIZE * SIZE; square += 7) {
        nq_problem problem = nq_problem_empty_board(SIZE);
        nq_problem_fix_queen(&problem, square / SIZE, square % SIZE);
        assert_int_equal(nq_engine_for(&problem), NQ_ENGINE_JOIN);
        int row = (square / SIZE + 1 + square % 11) % SIZE;
        nq_problem_fix_queen(&problem, row, highest_bit(problem.open[row]));
        assert_int_equal(nq_engine_for(&problem), NQ_ENGINE_JOIN);
    }
}

static void auto_joins_one_choice_of_white_rows(UNUSED_STATE)
{
    nq_problem problem = nq_problem_empty_board(28);
    nq_problem_set_white_rows(&problem, 0x3333333);
    assert_int_equal(nq_engine_for(&problem), NQ_ENGINE_JOIN);
}

static void a_heat_map_takes_only_all_solutions(UNUSED_STATE)
{
    nq_request request = {.struct_size = sizeof request, .size = 1, .kind = NQ_KIND_DISTINCT};
    nq_result result = {.struct_size = sizeof result};
    nq_total square;
    nq_error error;
    assert_int_equal(nq_heatmap(&request, NULL, &square, &result, &error), NQ_ERROR_ARGUMENT);
    assert_contains(error.message, "all solutions");
}

static void a_heat_map_takes_a_definition_of_the_empty_board(UNUSED_STATE)
{
    nq_request request = {.struct_size = sizeof request, .size = 8, .definition = "join/2"};
    nq_result result = {.struct_size = sizeof result};
    nq_total squares[8 * 8];
    assert_int_equal(nq_heatmap(&request, NULL, squares, &result, NULL), NQ_OK);
    assert_string_equal(result.definition, "join/2");
    assert_int_equal(squares[0].low, 4);
}

static void identifying_a_vast_job_heeds_the_monitor(UNUSED_STATE)
{
    nq_job job = prepared((nq_request){.size = 30, .engine = NQ_ENGINE_SEARCH});
    assert_int_equal(nq_job_open(&job, NULL, NULL), NQ_OK);
    nq_cancel cancel = {0};
    const nq_options options = {.cancel = &cancel};
    nq_monitor monitor = nq_monitor_start(&options, 1e-9);
    nq_job_identity identity;
    nq_error error;
    assert_int_equal(nq_job_identify(&job, &monitor, &identity, &error), NQ_INCOMPLETE);
    assert_contains(error.message, "during the set-up");
    nq_cancel_request(&cancel);
    assert_int_equal(nq_job_identify(&job, &monitor, &identity, NULL), NQ_CANCELLED);
    nq_job_close(&job);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_distinct_job_tiles_its_units_and_recounts_them),
        cmocka_unit_test(a_total_is_divided_and_judged),
        cmocka_unit_test(auto_joins_a_board_with_few_queens),
        cmocka_unit_test(auto_joins_one_choice_of_white_rows),
        cmocka_unit_test(a_heat_map_takes_only_all_solutions),
        cmocka_unit_test(a_heat_map_takes_a_definition_of_the_empty_board),
        cmocka_unit_test(identifying_a_vast_job_heeds_the_monitor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
