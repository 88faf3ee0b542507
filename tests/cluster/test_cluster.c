/* Counts over ranks that all answer, soundly or not. */
#include "cluster/coordinator.h"
#include "support/fake_sum.h"
#include "threaded_cluster.h"

/* Spoils the first message of a kind on its way, and returns its new size. */
typedef enum message_kind { JOB_MESSAGE, REPORT, REPLY } message_kind;
static struct {
    message_kind kind;
    size_t (*spoil)(void *message, size_t size);
} fault;

/* A reply or a report is spoilt only if it carries work. */
static void apply_fault(int rank, letter *posted)
{
    message_kind kind = rank == 0 ? REPORT : members[rank].letters_posted ? REPLY : JOB_MESSAGE;
    if (!fault.spoil || kind != fault.kind || posted->size <= sizeof(nq_reply) ||
        (kind == REPORT && posted->size == sizeof(nq_report)))
        return;
    posted->size = fault.spoil(posted->message, posted->size);
    fault.spoil = NULL;
}

static nq_status count_together(int size, double time_limit, int last_threads, nq_result *result,
                                nq_error *error)
{
    form_cluster();
    tamper = apply_fault;
    members[RANKS - 1].options.threads = last_threads;
    start_serving();
    nq_status status = coordinate(size, time_limit, result, error);
    await_serving_ranks();
    for (int rank = 0; rank < RANKS; rank++)
        assert_null(members[rank].inbox);
    return status;
}

static void ranks_share_a_count(UNUSED_STATE)
{
    for (int size = 0; size <= 16; size += 2) {
        nq_result result;
        assert_int_equal(count_together(size, 0, 4, &result, NULL), NQ_OK);
        assert_int_equal(result.check, NQ_CHECK_MATCH);
        assert_int_equal(result.threads, 1 + 2 + 4);
        assert_int_equal(members[1].status, NQ_OK);
    }
}

static void a_stop_or_a_failure_anywhere_ends_every_rank(UNUSED_STATE)
{
    nq_result result;
    nq_error error;
    assert_int_equal(count_together(23, 0.3, 1, &result, &error), NQ_INCOMPLETE);
    assert_int_equal(members[1].status, NQ_OK);
    assert_int_equal(count_together(33, 0, 1, &result, &error), NQ_ERROR_ARGUMENT);
    assert_int_equal(count_together(23, 0, -1, &result, &error), NQ_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "rank 2"));
}

static size_t cut_to_two_bytes(void *message __attribute__((unused)),
                               size_t size __attribute__((unused)))
{
    return 2;
}

static size_t cut_by_a_byte(void *message __attribute__((unused)), size_t size)
{
    return size - 1;
}

static size_t unending_definition(void *message, size_t size)
{
    nq_job_message *job_message = message;
    memset(job_message->identity.definition, 'x', sizeof job_message->identity.definition);
    return size;
}

static size_t pointer_in_request(void *message, size_t size)
{
    nq_job_message *job_message = message;
    job_message->identity.request.definition = "of another process";
    return size;
}

static size_t oversized_request(void *message, size_t size)
{
    nq_job_message *job_message = message;
    job_message->identity.request.struct_size = 4096;
    return size;
}

static size_t work_past_the_end(void *message, size_t size)
{
    nq_job_message *job_message = message;
    job_message->work[0].end++;
    return size;
}

static size_t span_past_the_end(void *message, size_t size)
{
    nq_reply *reply = message;
    reply->spans[0].end_unit = UINT64_MAX;
    return size;
}

static size_t span_in_another_batch(void *message, size_t size)
{
    nq_reply *reply = message;
    reply->spans[0].first_batch++;
    return size;
}

static size_t unending_host(void *message, size_t size)
{
    nq_report *report = message;
    memset(report->run.host, 'x', sizeof report->run.host);
    return size;
}

static size_t negative_threads(void *message, size_t size)
{
    nq_report *report = message;
    report->run.threads = -1;
    return size;
}

static size_t unit_past_the_end(void *message, size_t size)
{
    nq_report *report = message;
    report->units[0].unit = UINT64_MAX;
    return size;
}

static void a_malformed_message_ends_every_rank(UNUSED_STATE)
{
    const __typeof__(fault) faults[] = {
        {JOB_MESSAGE, cut_to_two_bytes},
        {JOB_MESSAGE, cut_by_a_byte},
        {JOB_MESSAGE, unending_definition},
        {JOB_MESSAGE, oversized_request},
        {JOB_MESSAGE, pointer_in_request},
        {JOB_MESSAGE, work_past_the_end},
        {REPLY, cut_to_two_bytes},
        {REPLY, cut_by_a_byte},
        {REPLY, span_past_the_end},
        {REPLY, span_in_another_batch},
        {REPORT, cut_by_a_byte},
        {REPORT, unending_host},
        {REPORT, negative_threads},
        {REPORT, unit_past_the_end},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        fault = faults[i];
        nq_result result;
        nq_error error;
        /* Too large to end before the fault comes, but of brief units. */
        assert_int_equal(count_together(21, 0, 1, &result, &error), NQ_ERROR_UNSUPPORTED);
        assert_contains(error.message, "malformed message");
    }
}

/* Spans that were cut for rank 0's threads alone would leave the other ranks a long tail. */
static void the_first_span_is_cut_for_the_threads_of_all_ranks(UNUSED_STATE)
{
    enum { THREADS = 500 };
    form_cluster();
    fake_sum fake = make_fake_sum(50000, 8, 1000);
    nq_run_state run;
    const nq_options no_options = {0};
    nq_monitor monitor = nq_monitor_start(&no_options, 0);
    nq_state_open(&run, &fake.sum, 1, false, &monitor);
    nq_run_record runs[RANKS] = {0};
    nq_coordinator coordinator;
    assert_int_equal(nq_coordinator_open(&coordinator, &members[0].link, &run,
                                         &(nq_job_identity){0}, &(nq_ranges){0}, runs, NULL),
                     NQ_OK);
    for (int rank = 1; rank < RANKS; rank++) {
        nq_report report = {.run = nq_new_run_record(&(nq_job){.team.threads = THREADS}, rank),
                            .count_id = coordinator.count_id,
                            .spans_wanted = 1};
        post(0, &report, sizeof report, &members[rank]);
    }
    assert_int_equal(nq_coordinator_tick(&coordinator, NULL), NQ_OK);

    nq_queue expected = nq_queue_make(&fake.sum, 1 + (RANKS - 1) * THREADS);
    nq_span span;
    assert_true(nq_queue_claim(&expected, &span));
    assert_int_equal(run.queue.next_unit, span.end_unit);
    assert_int_equal(run.queue.workers, expected.workers);
    nq_coordinator_close(&coordinator);
    nq_state_close(&run);
    for (int rank = 1; rank < RANKS; rank++)
        discard_letters(rank);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_share_a_count),
        cmocka_unit_test(the_first_span_is_cut_for_the_threads_of_all_ranks),
        cmocka_unit_test(a_stop_or_a_failure_anywhere_ends_every_rank),
        cmocka_unit_test(a_malformed_message_ends_every_rank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
