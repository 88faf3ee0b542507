/* Recounts a sample of stored units. The sample is a sum of its own, so the runner spreads it over
 * the threads. */
#include <endian.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

#include "api/sized.h"
#include "base/clock.h"
#include "base/error.h"
#include "base/total.h"
#include "job/task.h"
#include "schedule/monitor.h"
#include "schedule/runner.h"

/* The default sample aims at this time, taking a recount for this many times a unit's cost. */
static const double DEFAULT_SECONDS = 20, RECOUNT_SLOWDOWN = 300;
enum { MAX_DEFAULT_SAMPLE = 1000 };

typedef struct pick {
    nq_u128 stored, recounted;
    uint64_t unit;
    uint32_t run;
    bool differs;
} pick;

typedef struct sample {
    nq_sum sum;
    const nq_sum *job;
    pick *picks;
} sample;

static nq_batch batch(const nq_sum *sum __attribute__((unused)), uint64_t index)
{
    return (nq_batch){.first_unit = index, .unit_count = 1, .cost = 1};
}

static nq_status recount(const nq_sum *sum, void *scratch __attribute__((unused)), uint64_t index,
                         const nq_stop_flag *stop, nq_u128 *value)
{
    const sample *self = (const sample *)sum;
    pick *chosen = &self->picks[index];
    nq_status status = self->job->methods->recount_unit(self->job, chosen->unit, stop, value);
    if (status != NQ_OK || *value == chosen->stored)
        return status;
    chosen->recounted = *value;
    chosen->differs = true;
    return NQ_ERROR_CHECK;
}

/* The index-th of the numbers below `count` in a seeded order: a Feistel network, applied until it
 * lands in range. It needs no memory however many units there are. */
static uint64_t shuffled(uint64_t index, uint64_t count, uint64_t seed)
{
    int half_bits = 1;
    while (count >> 2 * half_bits)
        half_bits++;
    uint64_t half = (UINT64_C(1) << half_bits) - 1;
    do
        for (uint64_t round = 0; round < 6; round++) {
            uint64_t key = htole64((index & half) << 3 | round);
            uint64_t mixed =
                (index >> half_bits ^ XXH3_64bits_withSeed(&key, sizeof key, seed)) & half;
            index = (index & half) << half_bits | mixed;
        }
    while (index >= count);
    return index;
}

static uint64_t unit_at(const nq_ranges *set, uint64_t index)
{
    const nq_range *range = set->items;
    for (; index >= range->end - range->first; range++)
        index -= range->end - range->first;
    return range->first + index;
}

static uint64_t default_sample(const nq_task *task)
{
    double seconds_each =
        1e-9 * RECOUNT_SLOWDOWN * (double)nq_sum_cost(task->sum) / (double)task->sum->unit_count;
    double threads = task->plan.team.threads;
    return (uint64_t)fmax(fmin(threads * DEFAULT_SECONDS / seconds_each, MAX_DEFAULT_SAMPLE),
                          threads);
}

static nq_status draw(sample *self, nq_checkpoint *file, const nq_ranges *done, uint64_t seed,
                      nq_error *error)
{
    self->picks = calloc(self->sum.unit_count, sizeof(pick));
    if (!self->picks)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    uint64_t stored = nq_ranges_size(done);
    for (uint64_t i = 0; i < self->sum.unit_count; i++) {
        uint64_t unit = unit_at(done, shuffled(i, stored, seed));
        nq_stored_block block;
        nq_status status = nq_checkpoint_read_block(file, unit / BLOCK_UNITS, &block, error);
        if (status != NQ_OK)
            return status;
        if (!block.runs[unit % BLOCK_UNITS])
            return nq_database_damaged(&file->db, "it has lost units", error);
        self->picks[i] = (pick){.unit = unit,
                                .stored = block.values[unit % BLOCK_UNITS],
                                .run = block.runs[unit % BLOCK_UNITS]};
    }
    return NQ_OK;
}

static nq_status name_difference(const pick *wrong, const nq_checkpoint *file, nq_error *error)
{
    char stored[NQ_TOTAL_TEXT_SIZE], recounted[NQ_TOTAL_TEXT_SIZE];
    const nq_run_record *run = &file->runs.items[wrong->run - 1];
    return NQ_FAIL(error, NQ_ERROR_CHECK,
                   "unit %" PRIu64 " differs: stored as %s (nqueens %s, %s kernel, host %.64s), "
                   "but recounted as %s",
                   wrong->unit, nq_total_text(total_from_u128(wrong->stored), stored), run->version,
                   run->kernel, run->host,
                   nq_total_text(total_from_u128(wrong->recounted), recounted));
}

static nq_status recount_sample(const sample *self, const nq_plan *plan, nq_monitor watch,
                                nq_audit_result *result, nq_error *error)
{
    nq_run_state ledger;
    nq_state_open(&ledger, &self->sum, plan->team.threads, false);
    watch.options = &plan->options;
    watch.ledger = &ledger;
    nq_run_hooks hooks = {
        .tick = nq_watch_tick, .tick_seconds = NQ_MONITOR_SECONDS, .context = &watch};
    nq_run_report report;
    nq_status status = nq_run_units(&ledger, &plan->team, &hooks, &report, error);
    result->units_confirmed = nq_state_totals(&ledger).units;
    nq_state_close(&ledger);
    return status;
}

static nq_status audit(const nq_audit_request *request, nq_checkpoint *file, const nq_task *task,
                       nq_monitor watch, nq_audit_result *result, nq_error *error)
{
    static const nq_sum_methods methods = {.batch = batch, .count_unit = recount};
    nq_ranges done = {0};
    nq_u128 total;
    nq_status status = nq_checkpoint_contents(file, &done, &total, error);
    sample chosen = {.sum.methods = &methods, .job = task->sum};
    result->units_stored = nq_ranges_size(&done);
    if (status == NQ_OK && result->units_stored) {
        uint64_t wanted = request->sample ? request->sample : default_sample(task);
        result->units_sampled = wanted < result->units_stored ? wanted : result->units_stored;
        chosen.sum.unit_count = chosen.sum.batch_count = result->units_sampled;
        status = draw(&chosen, file, &done, request->seed, error);
        if (status == NQ_OK)
            status = recount_sample(&chosen, &task->plan, watch, result, error);
    } else if (status == NQ_OK && task->sum->unit_count) {
        status = NQ_FAIL(error, NQ_INCOMPLETE, "%s holds no finished unit", file->db.path);
    }
    for (uint64_t i = 0; chosen.picks && i < chosen.sum.unit_count; i++)
        if (chosen.picks[i].differs)
            status = name_difference(&chosen.picks[i], file, error);
    free(chosen.picks);
    nq_ranges_free(&done);
    return status;
}

nq_status nq_audit(const nq_audit_request *request, const nq_options *options,
                   nq_audit_result *result, nq_error *error)
{
    nq_audit_request known;
    nq_status status = nq_sized_read(&known, sizeof known, request, "nq_audit_request", error);
    if (status == NQ_OK)
        status = nq_sized_check(result, "nq_audit_result", error);
    if (status != NQ_OK)
        return status;
    if (!(known.time_limit >= 0))
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "the time limit cannot be negative");
    nq_monitor watch = {.start_seconds = wall_seconds(),
                        .deadline = nq_deadline_after(known.time_limit)};

    nq_checkpoint *file;
    status = nq_checkpoint_open(known.checkpoint, ACCESS_READ, &file, error);
    if (status != NQ_OK)
        return status;
    nq_task task = {0};
    nq_audit_result outcome = {0};
    status = file->db.is_empty
                 ? NQ_FAIL(error, NQ_ERROR_ARGUMENT, "%s is empty", known.checkpoint)
                 : nq_task_restore(&task, &file->job, known.checkpoint, options, error);
    if (status == NQ_OK)
        status = audit(&known, file, &task, watch, &outcome, error);
    nq_task_close(&task);
    nq_checkpoint_close(file);
    outcome.seconds = wall_seconds() - watch.start_seconds;
    if (status == NQ_OK || status == NQ_INCOMPLETE)
        nq_sized_write(result, &outcome, sizeof outcome);
    return status;
}
