/* Counts in which a rank freezes. On a busy machine other ranks may seem silent too, and that must
 * change nothing here. */
#include <stdatomic.h>

#include "threaded_cluster.h"

enum { VICTIM = RANKS - 1, SMALL = 15, ENDLESS = 23 };
static const double SILENCE_SECONDS = 0.3;

static atomic_bool thawed;
static atomic_int times_named[RANKS];
static bool thaw_when_named;

static void note_silence(int rank, const char *host __attribute__((unused)), bool silent,
                         void *context __attribute__((unused)))
{
    times_named[rank] += silent;
    if (rank == VICTIM && thaw_when_named)
        thawed = true;
}

static void freeze(void)
{
    while (!thawed)
        pause_polling();
}

static void *collect_once_thawed(int *rank, size_t *size, void *context)
{
    freeze();
    return collect(rank, size, context);
}

/* Freezes with work in hand, or else as it is told to stop. It counts that work when it thaws. */
static void *collect_and_freeze(int *rank, size_t *size, void *context)
{
    nq_reply *reply = collect(rank, size, context);
    bool is_reply = reply && *size >= sizeof *reply && *size < sizeof(nq_job_message);
    if (is_reply && (*size > sizeof *reply || reply->stop))
        freeze();
    return reply;
}

static void prepare_cluster(int victim, __typeof__(collect) *receive)
{
    form_cluster();
    thawed = thaw_when_named = false;
    tamper = NULL;
    for (int rank = 0; rank < RANKS; rank++) {
        times_named[rank] = 0;
        members[rank].link.silence_seconds = SILENCE_SECONDS;
        members[rank].link.on_silence = note_silence;
    }
    members[victim].link.receive = receive;
}

static void disband(void)
{
    thawed = true;
    await_serving_ranks();
    discard_letters(0);
    for (int rank = 1; rank < RANKS; rank++) {
        assert_int_equal(members[rank].status, NQ_OK);
        assert_null(members[rank].inbox);
    }
}

static void assert_counts(int size)
{
    nq_result result;
    assert_int_equal(coordinate(size, 0, &result, NULL), NQ_OK);
    assert_int_equal(result.check, NQ_CHECK_MATCH);
}

static void the_count_ends_whenever_a_rank_freezes_and_whether_or_not_it_thaws(UNUSED_STATE)
{
    for (int variant = 0; variant < 4; variant++) {
        prepare_cluster(VICTIM, variant & 1 ? collect_and_freeze : collect_once_thawed);
        thaw_when_named = variant & 2;
        start_serving();
        assert_counts(SMALL);
        assert_true(times_named[VICTIM] > 0);
        disband();
    }
}

/* A limit that comes during the set-up dismisses the ranks before they can be missed. */
static void repeat_until_named(int rank, void (*count)(double time_limit))
{
    times_named[rank] = 0;
    for (int tenths = 1; !times_named[rank]; tenths *= 2) {
        assert_true(tenths < 1000);
        count(0.1 * tenths);
    }
}

static void count_with_a_frozen_rank(double time_limit)
{
    prepare_cluster(VICTIM, collect_and_freeze);
    members[0].link.silence_seconds = 1e6;
    start_serving();
    nq_result result;
    assert_int_equal(coordinate(ENDLESS, time_limit, &result, NULL), NQ_INCOMPLETE);
    disband();
}

static void a_frozen_rank_does_not_defeat_the_time_limit(UNUSED_STATE)
{
    repeat_until_named(VICTIM, count_with_a_frozen_rank);
}

static uint64_t first_count_id;

/* Makes every report on the first count, once that is over, claim a failure. */
static void spoil_late_reports(int rank, letter *posted)
{
    nq_report *report = posted->message;
    if (rank != 0 && !first_count_id)
        first_count_id = ((nq_job_message *)posted->message)->count_id;
    if (rank == 0 && thawed && report->count_id == first_count_id) {
        report->is_last = true;
        report->status = NQ_ERROR_CHECK;
    }
}

static void late_reports_do_no_harm_to_the_next_count(UNUSED_STATE)
{
    prepare_cluster(VICTIM, collect_once_thawed);
    tamper = spoil_late_reports;
    members[1].counts_to_serve = members[VICTIM].counts_to_serve = 2;
    start_serving();
    assert_counts(SMALL);
    thawed = true;
    members[0].link.silence_seconds = 0; /* so that the victim must join */
    assert_counts(SMALL - 1);
    disband();
}

static bool post_except_to_victim(int rank, const void *message, size_t size, void *context)
{
    return rank != VICTIM && post(rank, message, size, context);
}

static void a_rank_that_is_gone_is_not_waited_for(UNUSED_STATE)
{
    prepare_cluster(VICTIM, collect);
    members[0].link.silence_seconds = 0;
    members[0].link.send = post_except_to_victim;
    members[VICTIM].counts_to_serve = 0;
    start_serving();
    assert_counts(SMALL);
    assert_int_equal(times_named[VICTIM], 1);
    disband();
}

static bool post_job_and_freeze(int rank, const void *message, size_t size, void *context)
{
    post(rank, message, size, context);
    if (rank == RANKS - 1 && !thawed) {
        await_serving_ranks();
        thawed = true;
    }
    return true;
}

static void count_with_a_frozen_rank_0(double time_limit)
{
    prepare_cluster(0, collect);
    members[0].link.send = post_job_and_freeze;
    start_serving();
    nq_result result;
    assert_int_equal(coordinate(SMALL, time_limit, &result, NULL), NQ_INCOMPLETE);
    for (int rank = 1; rank < RANKS; rank++)
        assert_int_equal(members[rank].status, times_named[0] ? NQ_INCOMPLETE : NQ_OK);
    for (int rank = 0; rank < RANKS; rank++)
        discard_letters(rank);
}

static void a_frozen_rank_0_is_given_up_after_its_time_limit(UNUSED_STATE)
{
    repeat_until_named(0, count_with_a_frozen_rank_0);
}

static void time_in_which_nobody_listened_is_not_silence(UNUSED_STATE)
{
    nq_listening_clock clock = {0};
    nq_listening_seconds(&clock);
    clock.last_reading /= 2; /* as if suspended for half of the machine's uptime */
    assert_true(nq_listening_seconds(&clock) < 1);
    assert_true(clock.seconds > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_count_ends_whenever_a_rank_freezes_and_whether_or_not_it_thaws),
        cmocka_unit_test(a_frozen_rank_does_not_defeat_the_time_limit),
        cmocka_unit_test(late_reports_do_no_harm_to_the_next_count),
        cmocka_unit_test(a_rank_that_is_gone_is_not_waited_for),
        cmocka_unit_test(a_frozen_rank_0_is_given_up_after_its_time_limit),
        cmocka_unit_test(time_in_which_nobody_listened_is_not_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
