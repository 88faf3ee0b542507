#include <pthread.h>
#include <stdlib.h>

#include "nqueens.h"
#include "support/testing.h"

#define REQUEST(...) (&(nq_request){.struct_size = sizeof(nq_request), __VA_ARGS__})
#define OPTIONS(...) (&(nq_options){.struct_size = sizeof(nq_options), __VA_ARGS__})

static void totals_print_in_full(UNUSED_STATE)
{
    char text[NQ_TOTAL_TEXT_SIZE];
    assert_string_equal(nq_total_text((nq_total){0, 0}, text), "0");
    assert_string_equal(nq_total_text((nq_total){UINT64_C(10452175870118606712), 1}, text),
                        "28898919943828158328");
    assert_string_equal(nq_total_text((nq_total){UINT64_MAX, UINT64_MAX}, text),
                        "340282366920938463463374607431768211455");
}

static void assert_fails(const nq_request *request, const nq_options *options, nq_status status,
                         const char *cause)
{
    nq_result result = {.struct_size = sizeof result, .solutions.low = 77};
    nq_error error;
    assert_int_equal(nq_count(request, options, &result, NULL), status);
    assert_int_equal(nq_count(request, options, &result, &error), status);
    assert_contains(error.message, cause);
    assert_null(strstr(error.message, " 1 rows"));
    assert_int_equal(result.solutions.low, 77);
}

static void bad_arguments_name_their_cause(UNUSED_STATE)
{
    const nq_status bad = NQ_ERROR_ARGUMENT;
    assert_fails(NULL, NULL, bad, "NULL");
    assert_fails(&(nq_request){.size = 8}, NULL, bad, "struct_size");
    assert_fails(REQUEST(.size = -1), NULL, bad, "not -1");
    assert_fails(REQUEST(.size = 33), NULL, bad, "not 33");
    assert_fails(REQUEST(.engine = 99), NULL, bad, "engine 99");
    assert_fails(REQUEST(.size = 8, .white_rows = 1), NULL, bad, "has_white_rows");
    assert_fails(REQUEST(.size = 8, .has_white_rows = true, .white_rows = 256), NULL, bad, "bit 8");
    assert_fails(REQUEST(.size = 32, .has_white_rows = true, .white_rows = UINT64_C(1) << 40), NULL,
                 bad, "bit 40");
    assert_fails(REQUEST(.size = 1, .has_white_rows = true, .white_rows = 2), NULL, bad,
                 "only 1 row");
    assert_fails(REQUEST(), &(nq_options){0}, bad, "nq_options");
    assert_fails(REQUEST(), OPTIONS(.threads = -1), bad, "threads");
    assert_fails(REQUEST(), OPTIONS(.threads = NQ_MAX_THREADS + 1), bad, "threads");
    assert_fails(REQUEST(), OPTIONS(.runtime = 99), bad, "runtime");
    assert_fails(REQUEST(), OPTIONS(.pin = 99), bad, "pinning");
    assert_fails(REQUEST(), OPTIONS(.kernel = 99), bad, "kernel");
    assert_int_equal(nq_count(REQUEST(), NULL, NULL, NULL), bad);
    assert_int_equal(nq_describe_machine(&(nq_machine){0}, NULL), bad);
}

static void an_older_program_keeps_working(UNUSED_STATE)
{
    nq_request request = {.struct_size = offsetof(nq_request, engine), .size = 8, .engine = 99};
    nq_result result = {.struct_size = offsetof(nq_result, threads), .threads = -7};
    assert_int_equal(nq_count(&request, NULL, &result, NULL), NQ_OK);
    assert_int_equal(result.solutions.low, 92);
    assert_int_equal(result.check, NQ_CHECK_MATCH);
    assert_int_equal(result.threads, -7);
}

static void a_newer_program_is_refused_only_for_what_it_uses(UNUSED_STATE)
{
    struct {
        nq_request known;
        uint64_t added;
    } newer = {{.struct_size = sizeof newer, .size = 8}, 0};
    nq_result result = {.struct_size = sizeof result};
    assert_int_equal(nq_count(&newer.known, NULL, &result, NULL), NQ_OK);
    newer.added = 1;
    assert_fails(&newer.known, NULL, NQ_ERROR_UNSUPPORTED, "does not have");
}

/* An estimate passes its request and its options on to a count. */
static void an_estimate_takes_structs_of_any_age(UNUSED_STATE)
{
    struct {
        nq_request known;
        uint64_t added[2];
    } newer = {.known = {.struct_size = sizeof newer, .size = 6}};
    nq_options older = {.struct_size = offsetof(nq_options, runtime), .threads = 1};
    for (int with_options = 0; with_options < 2; with_options++) {
        const nq_options *options = with_options ? &older : NULL;
        nq_estimate_result estimate = {.struct_size = sizeof estimate};
        assert_int_equal(nq_estimate(&newer.known, options, 600, 0, &estimate, NULL), NQ_OK);
        assert_int_equal(estimate.basis, NQ_BASIS_EXACT);
        assert_int_equal(estimate.exact_solutions.low, 4);
    }
}

static void cancel_at_once(const nq_progress *progress, void *cancel)
{
    (void)progress;
    nq_cancel_request(cancel);
}

static void the_largest_count_can_be_cancelled(UNUSED_STATE)
{
    for (nq_engine engine = NQ_ENGINE_JOIN; engine <= NQ_ENGINE_SEARCH; engine++) {
        nq_cancel cancel = {0};
        assert_fails(REQUEST(.size = NQ_MAX_SIZE, .engine = engine),
                     OPTIONS(.threads = 1, .cancel = &cancel, .on_progress = cancel_at_once,
                             .progress_context = &cancel),
                     NQ_CANCELLED, "cancelled");
    }
}

static void *count_twelve(void *result)
{
    nq_count(REQUEST(.size = 12), OPTIONS(.threads = 2, .pin = NQ_PIN_CORES), result, NULL);
    return NULL;
}

static void several_threads_may_call_at_once(UNUSED_STATE)
{
    pthread_t callers[4];
    nq_result results[COUNT_OF(callers)];
    for (size_t i = 0; i < COUNT_OF(callers); i++) {
        results[i] = (nq_result){.struct_size = sizeof(nq_result)};
        assert_int_equal(pthread_create(&callers[i], NULL, count_twelve, &results[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(callers); i++) {
        pthread_join(callers[i], NULL);
        assert_int_equal(results[i].solutions.low, 14200);
    }
}

static void the_default_burn_in_takes_every_thread_on_a_tiny_board(UNUSED_STATE)
{
    nq_result result = {.struct_size = sizeof result};
    setenv("OMP_NUM_THREADS", "12", 1);
    nq_status status = nq_burn_in(REQUEST(.size = 8), NULL, 0.01, &result, NULL);
    unsetenv("OMP_NUM_THREADS");
    assert_int_equal(status, NQ_OK);
    assert_int_equal(result.threads, 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(totals_print_in_full),
        cmocka_unit_test(bad_arguments_name_their_cause),
        cmocka_unit_test(an_older_program_keeps_working),
        cmocka_unit_test(a_newer_program_is_refused_only_for_what_it_uses),
        cmocka_unit_test(an_estimate_takes_structs_of_any_age),
        cmocka_unit_test(the_largest_count_can_be_cancelled),
        cmocka_unit_test(several_threads_may_call_at_once),
        cmocka_unit_test(the_default_burn_in_takes_every_thread_on_a_tiny_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
