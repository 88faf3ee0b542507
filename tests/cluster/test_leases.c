/* Ranks that claim, fall silent, come back and report, in seeded orders. */
#include <stdlib.h>

#include "cluster/leases.h"
#include "support/fake_sum.h"
#include "support/testing.h"

enum { RANKS = 4, BATCHES = 40, BATCH_SIZE = 7, UNITS = BATCHES * BATCH_SIZE };

typedef struct trial {
    fake_sum fake;
    nq_options options;
    nq_monitor monitor;
    nq_run_state state;
    nq_leases leases;
    bool given[RANKS][UNITS]; /* at any time */
} trial;

static void open_trial(trial *self)
{
    *self = (trial){.fake = make_fake_sum(BATCHES, BATCH_SIZE, 1000)};
    self->monitor = nq_monitor_start(&self->options, 0);
    nq_state_open(&self->state, &self->fake.sum, RANKS, true, &self->monitor);
    assert_int_equal(nq_leases_open(&self->leases, &self->state, RANKS), NQ_OK);
}

static bool claim(trial *self, int rank)
{
    nq_span span;
    if (!nq_leases_claim(&self->leases, rank, &span))
        return false;
    assert_int_equal(span.first_batch, span.first_unit / BATCH_SIZE);
    for (uint64_t unit = span.first_unit; unit < span.end_unit; unit++)
        self->given[rank][unit] = true;
    return true;
}

/* Reports each unit of the range twice, whether or not the rank was given it. */
static void report(trial *self, int rank, uint64_t first, uint64_t end)
{
    nq_finished units[2 * UNITS];
    size_t count = 2 * (end - first);
    for (size_t i = 0; i < count; i++)
        units[i] = (nq_finished){.unit = end - 1 - i % (end - first), .value = (unsigned)rank};
    nq_leases_settle(&self->leases, rank, units, count);
}

static void assert_each_recorded_once_and_close(trial *self)
{
    bool seen[UNITS] = {false};
    nq_finished_list list = nq_state_take(&self->state);
    assert_int_equal(list.count, UNITS);
    for (const nq_finished *done = list.units; done < list.units + list.count; done++) {
        assert_false(seen[done->unit]);
        seen[done->unit] = true;
        assert_u128_equal(done->value, done->rank);
        assert_true(self->given[done->rank][done->unit]);
    }
    free(list.units);
    assert_int_equal(nq_leases_status(&self->leases), NQ_OK);
    nq_leases_close(&self->leases);
    nq_state_close(&self->state);
}

static void every_unit_is_recorded_once_from_a_rank_that_was_given_it(UNUSED_STATE)
{
    for (unsigned seed = 0; seed < 100; seed++) {
        trial self;
        open_trial(&self);
        for (unsigned random = seed; nq_state_totals(&self.state).units < UNITS;) {
            int rank = 1 + rand_r(&random) % (RANKS - 1), action = rand_r(&random) % 8;
            uint64_t first = (uint64_t)rand_r(&random) % BATCHES * BATCH_SIZE;
            nq_leases_set_expired(&self.leases, rank, action == 0);
            if (action == 1)
                report(&self, rank, first, first + BATCH_SIZE);
            else if (action > 1)
                claim(&self, rank);
        }
        assert_each_recorded_once_and_close(&self);
    }
}

static void a_silent_ranks_span_is_taken_last_and_in_pieces(UNUSED_STATE)
{
    trial self;
    open_trial(&self);
    assert_true(claim(&self, 1));
    nq_leases_set_expired(&self.leases, 1, true);
    while (self.state.queue.next_unit < UNITS)
        claim(&self, 2);
    assert_false(self.given[2][0]);

    assert_true(claim(&self, 3));
    assert_true(self.given[3][0]);
    assert_true(nq_leases_any_expired(&self.leases));
    nq_leases_set_expired(&self.leases, 1, false);
    assert_false(claim(&self, 3));
    for (int rank = 1; rank < RANKS; rank++)
        report(&self, rank, 0, UNITS);
    assert_each_recorded_once_and_close(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_unit_is_recorded_once_from_a_rank_that_was_given_it),
        cmocka_unit_test(a_silent_ranks_span_is_taken_last_and_in_pieces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
