/* The ranks of a cluster as threads, so that the sanitizers see the protocol without MPI. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "cluster/coordinator.h"
#include "support/fake_sum.h"
#include "support/testing.h"

enum { RANKS = 3 };

typedef struct letter {
    struct letter *next;
    int sender;
    size_t size;
    void *message;
} letter;

typedef struct member {
    nq_cluster link;
    nq_options options;
    nq_status status;
    letter *inbox;
    bool started;
    pthread_t thread;
} member;

static pthread_mutex_t post_lock = PTHREAD_MUTEX_INITIALIZER;
static member members[RANKS];

/* Spoils the first message of a kind on its way, and returns its new size. */
typedef enum message_kind { JOB_MESSAGE, REPORT, REPLY } message_kind;
static struct {
    message_kind kind;
    size_t (*spoil)(void *message, size_t size);
} fault;

/* A reply or a report is spoilt only if it carries work. The caller holds post_lock. */
static size_t apply_fault(int rank, void *message, size_t size)
{
    message_kind kind = rank == 0 ? REPORT : members[rank].started ? REPLY : JOB_MESSAGE;
    members[rank].started = true;
    if (!fault.spoil || kind != fault.kind || size == sizeof(nq_reply) ||
        (kind == REPORT && size == sizeof(nq_report)))
        return size;
    size = fault.spoil(message, size);
    fault.spoil = NULL;
    return size;
}

static bool post(int rank, const void *message, size_t size, void *context)
{
    letter *fresh = malloc(sizeof *fresh);
    void *copy = malloc(size);
    if (!fresh || !copy)
        abort();
    *fresh = (letter){NULL, ((member *)context)->link.rank, size, memcpy(copy, message, size)};
    pthread_mutex_lock(&post_lock);
    fresh->size = apply_fault(rank, copy, size);
    letter **end = &members[rank].inbox;
    while (*end)
        end = &(*end)->next;
    *end = fresh;
    pthread_mutex_unlock(&post_lock);
    return true;
}

static void *collect(int *rank, size_t *size, void *context)
{
    member *self = context;
    pthread_mutex_lock(&post_lock);
    letter *first = self->inbox;
    self->inbox = first ? first->next : NULL;
    pthread_mutex_unlock(&post_lock);
    if (!first)
        return NULL;
    void *message = first->message;
    *rank = first->sender;
    *size = first->size;
    free(first);
    return message;
}

static void *serve(void *context)
{
    member *self = context;
    self->status = nq_serve(&self->link, &self->options, NULL);
    return NULL;
}

/* Rank r has r + 1 threads, but the last has `last_threads`. */
static nq_status count_together(int size, double time_limit, int last_threads, nq_result *result,
                                nq_error *error)
{
    for (int rank = 0; rank < RANKS; rank++)
        members[rank] = (member){
            .link = {sizeof(nq_cluster), rank, RANKS, post, collect, &members[rank]},
            .options = {sizeof(nq_options), .threads = rank + 1 < RANKS ? rank + 1 : last_threads}};
    for (int rank = 1; rank < RANKS; rank++)
        assert_int_equal(pthread_create(&members[rank].thread, NULL, serve, &members[rank]), 0);
    nq_request request = {.struct_size = sizeof request, .size = size};
    nq_long_run run = {sizeof run, .time_limit = time_limit, .cluster = &members[0].link};
    *result = (nq_result){.struct_size = sizeof *result};
    nq_status status = nq_count_long(&request, &members[0].options, &run, result, error);
    for (int rank = 1; rank < RANKS; rank++)
        pthread_join(members[rank].thread, NULL);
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
    for (int rank = 0; rank < RANKS; rank++)
        members[rank] =
            (member){.link = {sizeof(nq_cluster), rank, RANKS, post, collect, &members[rank]}};
    for (int rank = 1; rank < RANKS; rank++) {
        nq_report report = {.run = {.rank = rank, .threads = THREADS}, .spans_wanted = 1};
        post(0, &report, sizeof report, &members[rank]);
    }
    fake_sum fake = make_fake_sum(50000, 8, 1000);
    nq_run_record runs[RANKS] = {0};
    nq_coordinator coordinator = {
        .cluster = members[0].link, .runs = runs, .unheard = RANKS - 1, .working = RANKS - 1};
    nq_run_state run;
    const nq_options no_options = {0};
    nq_monitor monitor = nq_monitor_start(&no_options, 0);
    nq_state_open(&run, &fake.sum, 1, false, &monitor);
    assert_int_equal(nq_coordinator_tick(&coordinator, &run, NULL), NQ_OK);

    nq_queue expected = nq_queue_make(&fake.sum, 1 + (RANKS - 1) * THREADS);
    nq_span span;
    assert_true(nq_queue_claim(&expected, &span));
    assert_int_equal(run.queue.next_unit, span.end_unit);
    assert_u128_equal(run.queue.whole_share, expected.whole_share);
    nq_state_close(&run);
    size_t size;
    for (int rank = 1, sender; rank < RANKS; rank++)
        free(collect(&sender, &size, &members[rank]));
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
