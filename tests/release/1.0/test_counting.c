/* Counts, board files, heat maps, listings and estimates, as a client of release 1.0 sees them. */
#include "client.h"

static void a_count_heeds_its_options_and_fills_its_result(UNUSED_STATE)
{
    nq_options *options =
        SIZED(nq_options, .threads = 2, .runtime = NQ_RUNTIME_PTHREADS, .pin = NQ_PIN_NONE,
              .kernel = NQ_KERNEL_PORTABLE, .cancel = FENCED(nq_cancel));
    for (nq_engine engine = NQ_ENGINE_JOIN; engine <= NQ_ENGINE_SEARCH; engine++) {
        nq_request *request = SIZED(nq_request, .size = 12, .engine = engine);
        nq_result *result = SIZED(nq_result, .pinned = true, .idle_share = -1);
        assert_int_equal(nq_count(request, options, result, FENCED(nq_error)), NQ_OK);
        assert_int_equal(result->struct_size, sizeof *result);
        assert_total(result->solutions, 14200);
        assert_int_equal(result->check, NQ_CHECK_MATCH);
        assert_int_equal(result->engine, engine);
        assert_int_equal(result->kernel, NQ_KERNEL_PORTABLE);
        assert_int_equal(result->runtime, NQ_RUNTIME_PTHREADS);
        assert_int_equal(result->threads, 2);
        assert_false(result->pinned);
        assert_true(result->seconds > 0 && result->cpu_seconds > 0);
        assert_true(result->idle_share >= 0 && result->idle_share <= 1);
        assert_true(result->units > 1);
    }
}

static nq_total count(const nq_request *request)
{
    nq_result *result = SIZED(nq_result);
    assert_int_equal(nq_count(request, NULL, result, NULL), NQ_OK);
    return result->solutions;
}

static void each_field_of_a_request_keeps_its_meaning(UNUSED_STATE)
{
    assert_total(count(SIZED(nq_request, .size = 12, .kind = NQ_KIND_DISTINCT)), 1787);
    assert_total(count(SIZED(nq_request, .size = 12, .kind = NQ_KIND_HALF_TURN)), 80);
    assert_total(count(SIZED(nq_request, .size = 12, .kind = NQ_KIND_QUARTER_TURN)), 8);
    assert_total(count(SIZED(nq_request, .size = 12, .has_white_rows = true, .white_rows = 0x6e1)),
                 41);
    assert_total(count(SIZED(nq_request, .size = 8, .queens = {1 << 3})), 18);
    assert_total(count(SIZED(nq_request, .size = 8, .blocked = {1 << 3})), 92 - 18);
}

static void a_refusal_names_its_cause_and_leaves_the_result(UNUSED_STATE)
{
    nq_result *result = SIZED(nq_result, .units = 7);
    nq_error *error = FENCED(nq_error);
    assert_int_equal(nq_count(SIZED(nq_request, .size = -5), NULL, result, error),
                     NQ_ERROR_ARGUMENT);
    assert_non_null(strstr(error->message, "-5"));
    assert_int_equal(result->units, 7);
}

typedef struct observer {
    nq_cancel *cancel;
    nq_progress seen;
} observer;

static void cancel_at_once(const nq_progress *progress, void *context)
{
    observer *watching = context;
    watching->seen = *progress;
    nq_cancel_request(watching->cancel);
}

static void progress_is_reported_and_can_cancel(UNUSED_STATE)
{
    observer watching = {.cancel = FENCED(nq_cancel)};
    nq_options *options = SIZED(nq_options, .threads = 1, .cancel = watching.cancel,
                                .on_progress = cancel_at_once, .progress_context = &watching);
    nq_request *request = SIZED(nq_request, .size = 22, .engine = NQ_ENGINE_SEARCH);
    assert_false(nq_cancel_requested(watching.cancel));
    assert_int_equal(nq_count(request, options, SIZED(nq_result), NULL), NQ_CANCELLED);
    assert_true(nq_cancel_requested(watching.cancel));
    assert_true(watching.seen.fraction >= 0 && watching.seen.fraction < 1);
    assert_true(watching.seen.seconds > 0);
    assert_true(watching.seen.units_done < watching.seen.units_total);
}

static void a_board_file_fills_only_the_squares(UNUSED_STATE)
{
    static const char text[] = ".Q..\n....\n...X\n....\n";
    size_t length = strlen(text);
    nq_request *request = SIZED(nq_request, .engine = NQ_ENGINE_JOIN, .blocked[31] = 1);
    assert_int_equal(nq_parse_board(fenced_copy(text, length), length, request, NULL), NQ_OK);
    assert_int_equal(request->size, 4);
    assert_int_equal(request->engine, NQ_ENGINE_JOIN);
    assert_int_equal(request->queens[0], 1 << 1);
    assert_int_equal(request->blocked[2], 1 << 3);
    assert_int_equal(request->blocked[31], 0);
    assert_total(count(request), 1);
    assert_int_equal(nq_parse_board("?", 1, request, NULL), NQ_ERROR_ARGUMENT);
    assert_int_equal(request->size, 4);
}

static void a_heat_map_goes_row_by_row(UNUSED_STATE)
{
    static const int only_solution[] = {1, 3, 0, 2};
    nq_total *squares = fenced_copy((nq_total[16]){{0}}, sizeof(nq_total[16]));
    nq_request *request = SIZED(nq_request, .size = 4, .blocked = {1 << 2});
    nq_result *result = SIZED(nq_result);
    assert_int_equal(nq_heatmap(request, SIZED(nq_options), squares, result, NULL), NQ_OK);
    assert_total(result->solutions, 1);
    for (int square = 0; square < 16; square++)
        assert_total(squares[square], only_solution[square / 4] == square % 4);
}

/* The solutions of size 6, as the digit of each row's column. */
static const char boards_of_6[] = "135024251403304152420531";

static void format_digits(const uint8_t *columns, int size, char *record,
                          void *context __attribute__((unused)))
{
    for (int row = 0; row < size; row++)
        record[row] = (char)('0' + columns[row]);
}

static bool append_records(const char *records, size_t record_count, void *text)
{
    size_t length = strlen(text), added = 6 * record_count;
    assert_true(length + added < sizeof boards_of_6);
    memcpy((char *)text + length, records, added); /* the text starts as all zeros */
    return true;
}

static bool append_two_boards(const uint8_t *columns, int size, void *text)
{
    char record[NQ_MAX_SIZE] = {0};
    format_digits(columns, size, record, NULL);
    return append_records(record, 1, text) && strlen(text) < 12;
}

static void listings_come_in_order_and_can_be_stopped(UNUSED_STATE)
{
    nq_request *request = SIZED(nq_request, .size = 6);
    nq_options *options = SIZED(nq_options, .threads = 2);
    char two[sizeof boards_of_6] = "", all[sizeof boards_of_6] = "";
    assert_int_equal(nq_list(request, options, append_two_boards, two, NULL), NQ_OK);
    assert_string_equal(two, "135024251403");

    nq_list_output *output = SIZED(nq_list_output, .record_bytes = 6, .format = format_digits,
                                   .write = append_records, .context = all);
    assert_int_equal(nq_list_formatted(request, options, output, NULL), NQ_OK);
    assert_string_equal(all, boards_of_6);
}

static void an_estimate_within_its_budget_is_exact(UNUSED_STATE)
{
    nq_request *request = SIZED(nq_request, .size = 10, .engine = NQ_ENGINE_JOIN);
    nq_options *options = SIZED(nq_options, .threads = 1, .kernel = NQ_KERNEL_PORTABLE);
    nq_estimate_result *result = SIZED(nq_estimate_result, .cold_share = -1);
    assert_int_equal(nq_estimate(request, options, 1000, 1, result, NULL), NQ_OK);
    assert_int_equal(result->basis, NQ_BASIS_EXACT);
    assert_total(result->exact_solutions, 724);
    assert_int_equal(result->check, NQ_CHECK_MATCH);
    nq_figure solutions = result->solutions, seconds = result->seconds;
    assert_true(solutions.value == 724 && solutions.low == 724 && solutions.high == 724);
    assert_true(seconds.value > 0 && seconds.low <= seconds.value && seconds.value <= seconds.high);
    assert_true(result->core_seconds > 0 && result->cold_share == 0);
    assert_true(result->memory_bytes > 0);
    assert_int_equal(result->engine, NQ_ENGINE_JOIN);
    assert_int_equal(result->kernel, NQ_KERNEL_PORTABLE);
    assert_int_equal(result->threads, 1);
    assert_true(result->units > 0);
}

static void an_estimate_beyond_its_budget_takes_samples(UNUSED_STATE)
{
    nq_request *request = SIZED(nq_request, .size = 22, .engine = NQ_ENGINE_SEARCH);
    nq_estimate_result *result = SIZED(nq_estimate_result);
    assert_int_equal(nq_estimate(request, SIZED(nq_options, .threads = 1), 0.1, 1, result, NULL),
                     NQ_OK);
    assert_int_not_equal(result->basis, NQ_BASIS_EXACT);
    assert_true(result->samples <= result->units_sampled && result->units_sampled < result->units);
    assert_int_equal(result->basis == NQ_BASIS_FEW_SAMPLES, result->samples < NQ_SOUND_SAMPLES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_count_heeds_its_options_and_fills_its_result),
        cmocka_unit_test(each_field_of_a_request_keeps_its_meaning),
        cmocka_unit_test(a_refusal_names_its_cause_and_leaves_the_result),
        cmocka_unit_test(progress_is_reported_and_can_cancel),
        cmocka_unit_test(a_board_file_fills_only_the_squares),
        cmocka_unit_test(a_heat_map_goes_row_by_row),
        cmocka_unit_test(listings_come_in_order_and_can_be_stopped),
        cmocka_unit_test(an_estimate_within_its_budget_is_exact),
        cmocka_unit_test(an_estimate_beyond_its_budget_takes_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
