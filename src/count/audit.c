#include "count/audit.h"

#include <endian.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

#include "base/error.h"
#include "base/total.h"
#include "platform/memory.h"
#include "schedule/runner.h"
#include "store/checkpoint.h"

/* The default sample aims at this time, taking a recount for this many times a unit's cost. */
static const double DEFAULT_SECONDS = 20, RECOUNT_SLOWDOWN = 300;
enum { MAX_DEFAULT_SAMPLE = 1000 };

typedef struct pick {
    nq_u128 stored, recounted;
    uint64_t unit;
    uint32_t run;
    bool differs;
} pick;

/* The sample is a sum of its own, so the runner spreads it over the threads. */
typedef struct sample {
    nq_sum sum;
    const nq_sum *whole;
    pick *picks;
} sample;

static nq_batch batch(const nq_sum *sum __attribute__((unused)), uint64_t index)
{
    return (nq_batch){.first_unit = index, .unit_count = 1, .cost = 1};
}

static nq_status recount_unit(const nq_sum *sum, uint64_t index, const nq_stop_flag *stop,
                              nq_u128 *value)
{
    const sample *self = (const sample *)sum;
    return sum_recount_unit(self->whole, self->picks[index].unit, stop, value);
}

static nq_status recount_and_compare(const nq_sum *sum, void *scratch __attribute__((unused)),
                                     const nq_assignment *assignment, nq_u128 *value)
{
    pick *chosen = &((const sample *)sum)->picks[assignment->unit];
    nq_status status = recount_unit(sum, assignment->unit, assignment->stop, value);
    if (status != NQ_OK || *value == chosen->stored)
        return status;
    chosen->recounted = *value;
    chosen->differs = true;
    return NQ_ERROR_CHECK;
}

static void close_sample(nq_sum *sum)
{
    free(((sample *)sum)->picks);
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

static uint64_t default_sample(const nq_job *job)
{
    double seconds_each =
        1e-9 * RECOUNT_SLOWDOWN * (double)nq_sum_cost(job->sum) / (double)job->sum->unit_count;
    double threads = job->team.threads;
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

static nq_status recount_sample(const sample *self, const nq_job *job, nq_monitor *monitor,
                                nq_audit_result *result, nq_error *error)
{
    nq_status status = nq_check_memory(job->sum->recount_bytes,
                                       nq_useful_workers(&self->sum, job->team.threads), error);
    if (status != NQ_OK)
        return status;
    nq_run_state state;
    nq_state_open(&state, &self->sum, job->team.threads, false, monitor);
    nq_run_report report;
    status = nq_run_units(&state, &job->team, NULL, &report, error);
    result->units_confirmed = nq_state_totals(&state).units;
    nq_state_close(&state);
    return status;
}

static nq_status audit(const nq_audit_request *request, nq_checkpoint *file, const nq_job *job,
                       nq_monitor *monitor, nq_audit_result *result, nq_error *error)
{
    static const nq_sum_methods methods = {batch, recount_and_compare, recount_unit, close_sample};
    nq_ranges done = {0};
    nq_u128 total;
    nq_status status = nq_checkpoint_contents(file, &done, &total, error);
    sample chosen = {
        .sum.methods = &methods, .sum.definition = job->sum->definition, .whole = job->sum};
    result->units_stored = nq_ranges_size(&done);
    if (status == NQ_OK && result->units_stored) {
        uint64_t wanted = request->sample ? request->sample : default_sample(job);
        result->units_sampled = wanted < result->units_stored ? wanted : result->units_stored;
        chosen.sum.unit_count = chosen.sum.batch_count = result->units_sampled;
        status = draw(&chosen, file, &done, request->seed, error);
        if (status == NQ_OK)
            status = recount_sample(&chosen, job, monitor, result, error);
    } else if (status == NQ_OK && job->sum->unit_count) {
        status = NQ_FAIL(error, NQ_INCOMPLETE, "%s holds no finished unit", file->db.path);
    }
    for (uint64_t i = 0; chosen.picks && i < chosen.sum.unit_count; i++)
        if (chosen.picks[i].differs)
            status = name_difference(&chosen.picks[i], file, error);
    sum_close(&chosen.sum);
    nq_ranges_free(&done);
    return status;
}

nq_status nq_compute_audit(const nq_audit_request *request, const nq_options *options,
                           nq_audit_result *result, nq_error *error)
{
    nq_monitor monitor = nq_monitor_start(options, request->time_limit);
    *result = (nq_audit_result){0};
    nq_checkpoint *file;
    nq_status status = nq_checkpoint_open(request->checkpoint, ACCESS_READ, &file, error);
    if (status != NQ_OK)
        return status;
    nq_job job = {0};
    status = file->db.is_empty
                 ? NQ_FAIL(error, NQ_ERROR_ARGUMENT, "%s is empty", file->db.path)
                 : nq_job_restore(&job, &file->identity, file->db.path, options, &monitor, error);
    if (status == NQ_OK)
        status = audit(request, file, &job, &monitor, result, error);
    nq_job_close(&job);
    nq_checkpoint_close(file);
    result->seconds = nq_monitor_seconds(&monitor);
    return status;
}
