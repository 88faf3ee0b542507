#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include "nqueens.h"
#include "support/testing.h"

typedef struct observed {
    pthread_t caller;
    uint64_t boards, stop_after;
    uint8_t previous[NQ_MAX_SIZE];
    nq_cancel cancel;
    nq_progress progress;
    atomic_size_t formatted;
} observed;

static nq_request request_for(int size)
{
    return (nq_request){.struct_size = sizeof(nq_request), .size = size};
}

static bool count_in_order(const uint8_t *columns, int size, void *context)
{
    observed *seen = context;
    assert_true(pthread_equal(pthread_self(), seen->caller));
    assert_true(!seen->boards || memcmp(seen->previous, columns, (size_t)size) < 0);
    memcpy(seen->previous, columns, (size_t)size);
    return ++seen->boards != seen->stop_after;
}

static void boards_come_in_order_on_the_calling_thread(UNUSED_STATE)
{
    nq_request request = request_for(13);
    for (int threads = 1; threads <= 27; threads *= 3) {
        nq_options options = {.struct_size = sizeof options, .threads = threads};
        observed seen = {.caller = pthread_self()};
        assert_int_equal(nq_list(&request, &options, count_in_order, &seen, NULL), NQ_OK);
        assert_int_equal(seen.boards, 73712);
    }
}

static void the_callback_can_stop_an_endless_listing(UNUSED_STATE)
{
    nq_request request = request_for(23);
    observed seen = {.caller = pthread_self(), .stop_after = 5};
    assert_int_equal(nq_list(&request, NULL, count_in_order, &seen, NULL), NQ_OK);
    assert_int_equal(seen.boards, 5);
}

static void cancel_on_progress(const nq_progress *progress, void *context)
{
    observed *seen = context;
    seen->progress = *progress;
    if (progress->fraction > 0)
        nq_cancel_request(&seen->cancel);
}

static void it_reports_progress_and_can_be_cancelled(UNUSED_STATE)
{
    nq_request request = request_for(23);
    observed seen = {.caller = pthread_self()};
    nq_options options = {.struct_size = sizeof options,
                          .cancel = &seen.cancel,
                          .on_progress = cancel_on_progress,
                          .progress_context = &seen};
    assert_int_equal(nq_list(&request, &options, count_in_order, &seen, NULL), NQ_CANCELLED);
    assert_true(seen.progress.fraction < 1 && seen.progress.seconds_left > 0);
}

static void format_wide(const uint8_t *columns, int size, char *record, void *context)
{
    ((observed *)context)->formatted++;
    memcpy(record, columns, (size_t)size);
}

/* Records this wide make every branch overflow its worker's outbox many times. */
static bool write_wide(const char *records, size_t count, void *context)
{
    observed *seen = context;
    if (!seen->boards)
        usleep(200 * 1000);
    assert_true((seen->formatted - seen->boards) * NQ_MAX_RECORD_BYTES <= 3 * (8 << 20));
    for (size_t i = 0; i < count; i++)
        count_in_order((const uint8_t *)records + i * NQ_MAX_RECORD_BYTES, 12, seen);
    return true;
}

static void workers_wait_for_a_slow_writer(UNUSED_STATE)
{
    nq_request request = request_for(12);
    nq_options options = {.struct_size = sizeof options, .threads = 3};
    observed seen = {.caller = pthread_self()};
    nq_list_output output = {
        sizeof output, NQ_MAX_RECORD_BYTES, format_wide, write_wide, &seen, {0}};
    assert_int_equal(nq_list_formatted(&request, &options, &output, NULL), NQ_OK);
    assert_int_equal(seen.boards, 14200);
}

static void assert_refused(nq_request request, const nq_list_output *output, const char *cause)
{
    nq_error error;
    assert_int_equal(nq_list_formatted(&request, NULL, output, &error), NQ_ERROR_ARGUMENT);
    assert_contains(error.message, cause);
}

static void bad_arguments_are_named(UNUSED_STATE)
{
    nq_request request = request_for(8);
    nq_list_output output = {sizeof output, 8, format_wide, write_wide, NULL, {0}};
    assert_int_equal(nq_list(&request, NULL, NULL, NULL, NULL), NQ_ERROR_ARGUMENT);
    assert_refused(request, NULL, "nq_list_output");
    assert_refused(request_for(33), &output, "33");
    output.record_bytes = 0;
    assert_refused(request, &output, "record_bytes");
    output.write = NULL;
    assert_refused(request, &output, "write");
}

static void an_iterator_fills_buffers_of_any_size(UNUSED_STATE)
{
    enum { SIZE = 11 };
    nq_request request = request_for(SIZE);
    for (size_t capacity = 1; capacity < 5000; capacity *= 7) {
        nq_iterator *iterator;
        assert_int_equal(nq_iterator_open(&request, NULL, (nq_total){0}, &iterator, NULL), NQ_OK);
        observed seen = {.caller = pthread_self()};
        uint8_t *columns = test_malloc(capacity * SIZE);
        for (size_t count = 1; count;) {
            assert_int_equal(nq_iterator_next(iterator, columns, capacity, &count, NULL), NQ_OK);
            for (size_t i = 0; i < count; i++)
                count_in_order(columns + i * SIZE, SIZE, &seen);
        }
        assert_int_equal(seen.boards, 2680);
        size_t count;
        assert_int_equal(nq_iterator_next(iterator, columns, capacity, &count, NULL), NQ_OK);
        assert_int_equal(count, 0);
        nq_iterator_close(iterator);
        test_free(columns);
    }
}

static void an_iterator_gives_the_one_board_of_size_0(UNUSED_STATE)
{
    nq_request request = request_for(0);
    nq_iterator *iterator;
    uint8_t untouched = 77;
    size_t count;
    assert_int_equal(nq_iterator_open(&request, NULL, (nq_total){0}, &iterator, NULL), NQ_OK);
    assert_int_equal(nq_iterator_next(iterator, &untouched, 5, &count, NULL), NQ_OK);
    assert_int_equal(count, 1);
    assert_int_equal(untouched, 77);
    nq_iterator_close(iterator);
}

static void an_endless_iterator_can_be_cancelled_and_closed(UNUSED_STATE)
{
    nq_request request = request_for(23);
    nq_cancel cancel = {0};
    nq_options options = {.struct_size = sizeof options, .cancel = &cancel};
    nq_iterator *iterator;
    uint8_t columns[23];
    size_t count;
    assert_int_equal(nq_iterator_open(&request, &options, (nq_total){0}, &iterator, NULL), NQ_OK);
    assert_int_equal(nq_iterator_next(iterator, columns, 0, &count, NULL), NQ_ERROR_ARGUMENT);
    assert_int_equal(nq_iterator_next(iterator, columns, 1, &count, NULL), NQ_OK);
    assert_memory_equal(columns, ((uint8_t[]){0, 2, 4, 1, 3}), 5);
    nq_cancel_request(&cancel);
    assert_int_equal(nq_iterator_next(iterator, columns, 1, &count, NULL), NQ_CANCELLED);
    assert_int_equal(count, 0);
    nq_iterator_close(iterator);
    assert_int_equal(nq_iterator_open(&request, &options, (nq_total){0}, &iterator, NULL),
                     NQ_CANCELLED);
    assert_null(iterator);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boards_come_in_order_on_the_calling_thread),
        cmocka_unit_test(the_callback_can_stop_an_endless_listing),
        cmocka_unit_test(it_reports_progress_and_can_be_cancelled),
        cmocka_unit_test(workers_wait_for_a_slow_writer),
        cmocka_unit_test(bad_arguments_are_named),
        cmocka_unit_test(an_iterator_fills_buffers_of_any_size),
        cmocka_unit_test(an_iterator_gives_the_one_board_of_size_0),
        cmocka_unit_test(an_endless_iterator_can_be_cancelled_and_closed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
