/* Counts stored units again by plain enumeration, whole or in pieces, and names the first that
 * differs. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/total.h"
#include "count/pieces.h"
#include "count/recheck.h"
#include "count/sample.h"
#include "platform/memory.h"
#include "schedule/runner.h"
#include "sum/view.h"

/* The default sample aims at this time. */
static const double DEFAULT_SECONDS = 20;
enum { MAX_DEFAULT_SAMPLE = 1000 };

/* Units are enumerated whole if that takes no longer on average. */
static const double MOST_WHOLE_SECONDS = 1;

/* The picks are a sum of their own, so the runner spreads them over the threads. */
typedef struct audit {
    nq_sum sum;
    const nq_audit_request *request;
    nq_audit_result *result;
    nq_recheck check;
    bool is_in_pieces;
    nq_audited_pieces *pieces; /* by pick, if so */
} audit;

/* Drawing */

/* An audit's time over a unit's effort. Only the join gains on plain enumeration as the size grows.
 */
static double slowdown(const audit *self)
{
    const nq_job *job = &self->check.all.job;
    if (self->is_in_pieces)
        return 2;
    return job->engine == NQ_ENGINE_JOIN ? 150 * pow(1.3, job->request.size - 20) : 15;
}

static double seconds_each(const audit *self, double effort, uint64_t units)
{
    return 1e-9 * slowdown(self) * effort / (double)units;
}

static double mean_seconds(const audit *self)
{
    const nq_sum *sum = self->check.all.job.sum;
    return seconds_each(self, (double)nq_sum_effort(sum), sum->unit_count);
}

static uint64_t default_sample(const audit *self)
{
    double threads = self->check.all.job.team.threads;
    return (uint64_t)fmax(fmin(threads * DEFAULT_SECONDS / mean_seconds(self), MAX_DEFAULT_SAMPLE),
                          threads);
}

static nq_status choose_method(audit *self, nq_error *error)
{
    const nq_audit_request *request = self->request;
    const nq_sum *sum = self->check.all.job.sum;
    if (request->on_piece && request->whole)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT,
                       "an audit is of whole units or in pieces, not both");
    if (request->on_piece && !sum->pieces)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT,
                       "only the join's units have pieces, and these are of %s", sum->definition);
    self->is_in_pieces = sum->pieces && !request->whole &&
                         (request->on_piece || mean_seconds(self) > MOST_WHOLE_SECONDS);
    return NQ_OK;
}

/* An audit that is cut short is then still a fair sample. */
static nq_status shuffle(nq_picks *picks, uint64_t seed, nq_error *error)
{
    nq_pick *shuffled = calloc(picks->count, sizeof *shuffled);
    if (!shuffled)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    for (uint64_t i = 0; i < picks->count; i++)
        shuffled[i] = picks->items[nq_shuffled(i, picks->count, seed)];
    free(picks->items);
    picks->items = shuffled;
    return NQ_OK;
}

static nq_status announce(const audit *self, nq_error *error)
{
    const nq_job *job = &self->check.all.job;
    const nq_picks *picks = &self->check.picks;
    double effort;
    if (nq_effort_of_units(job->sum, &picks->units, &effort) != NQ_OK)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    if (self->request->on_sample)
        self->request->on_sample(picks->count, seconds_each(self, effort, picks->count),
                                 self->request->context);
    return NQ_OK;
}

/* Counting */

static nq_batch batch(const nq_sum *sum __attribute__((unused)), uint64_t index)
{
    return (nq_batch){.first_unit = index, .unit_count = 1, .cost = 1};
}

static nq_status count_pick(const nq_sum *picks, void *scratch, const nq_assignment *assignment,
                            nq_u128 *value)
{
    const audit *self = (const audit *)picks;
    const nq_sum *sum = self->check.all.job.sum;
    nq_assignment whole = *assignment;
    whole.unit = self->check.picks.items[assignment->unit].unit;
    if (!self->is_in_pieces || !sum_piece_count(sum, whole.unit))
        return sum_recount_unit(sum, whole.unit, whole.stop, value);

    nq_audited_pieces pieces;
    nq_status status = nq_audit_pieces(sum, scratch, whole, self->request->seed, &pieces, value);
    if (status != NQ_OK || !self->request->on_piece) {
        free(pieces.values);
        pieces.values = NULL;
    }
    if (status == NQ_OK)
        self->pieces[assignment->unit] = pieces;
    return status;
}

static void report_pieces(const audit *self, uint64_t unit, nq_audited_pieces pieces)
{
    const nq_sum *sum = self->check.all.job.sum;
    self->result->pieces += pieces.nonzero;
    self->result->pieces_checked += pieces.checked;
    for (uint64_t i = 0; pieces.values && i < pieces.count; i++)
        if (pieces.values[i]) {
            nq_piece piece = sum->pieces->label(sum, unit, i);
            piece.unit = unit;
            piece.value = total_from_u128(pieces.values[i]);
            self->request->on_piece(&piece, self->request->context);
        }
}

static nq_status count_picks(audit *self, nq_error *error)
{
    static const nq_sum_methods methods = {.batch = batch, .count_unit = count_pick};
    const nq_job *job = &self->check.all.job;
    uint64_t count = self->check.picks.count;
    self->sum = (nq_sum){.methods = &methods,
                         .definition = job->sum->definition,
                         .unit_count = count,
                         .batch_count = count,
                         .scratch_bytes = self->is_in_pieces ? job->sum->scratch_bytes : 0};
    snprintf(self->check.run.kernel, sizeof self->check.run.kernel, "%s",
             self->is_in_pieces ? KERNEL_OF_PIECEWISE_AUDIT : KERNEL_OF_WHOLE_AUDIT);
    nq_status status =
        nq_check_memory(self->is_in_pieces ? job->sum->scratch_bytes : job->sum->recount_bytes,
                        nq_useful_workers(&self->sum, job->team.threads), error);
    if (status == NQ_OK && self->is_in_pieces &&
        !(self->pieces = calloc(count, sizeof *self->pieces)))
        status = fail_plainly(error, NQ_ERROR_MEMORY);
    if (status == NQ_OK)
        status = nq_recheck_run(&self->check, &self->sum, error);
    for (uint64_t i = 0; self->pieces && i < count; i++) {
        report_pieces(self, self->check.picks.items[i].unit, self->pieces[i]);
        free(self->pieces[i].values);
    }
    free(self->pieces);
    return status;
}

/* Concluding */

static nq_status name_difference(const nq_verdict *verdict, void *context, nq_error *error)
{
    const nq_recheck *check = context;
    const nq_unit_result *ours = &check->first_differing;
    if (verdict->unit != ours->unit)
        return NQ_OK;
    const nq_unit_result *theirs = verdict->winners ? verdict->winners : verdict->results;
    if (theirs->value == ours->value)
        theirs = verdict->end - 1;
    const nq_run_record *run = run_of(&check->all, theirs);
    char stored[NQ_TOTAL_TEXT_SIZE], recounted[NQ_TOTAL_TEXT_SIZE];
    return NQ_FAIL(error, NQ_ERROR_CHECK,
                   "unit %" PRIu64 " differs: stored as %s (nqueens %s, %s kernel, host %.64s, in "
                   "%.160s), but recounted as %s",
                   ours->unit, nq_total_text(total_from_u128(theirs->value), stored), run->version,
                   run->kernel, run->host, check->all.files[theirs->file].path,
                   nq_total_text(total_from_u128(ours->value), recounted));
}

/* A difference matters more than a failure to record it. */
static nq_status conclude(audit *self, nq_status status, const nq_error *cause, nq_error *error)
{
    nq_recheck *check = &self->check;
    self->result->units_confirmed = (uint64_t)check->run.units_agreed;
    if (check->output)
        self->result->units_recorded = (uint64_t)results_made(&check->run) - check->results.count;
    else if (self->request->record)
        nq_record_beside_units(check, self->result);
    if (!check->run.units_differed)
        return status == NQ_OK ? NQ_OK : NQ_FAIL(error, status, "%s", cause->message);

    if (status != NQ_OK)
        self->result->not_recorded = *cause;
    check->all.spec.monitor = NULL; /* this follows a stop too */
    if (nq_collection_scan(&check->all, name_difference, check, error) == NQ_ERROR_CHECK)
        return NQ_ERROR_CHECK;
    return NQ_FAIL(error, NQ_ERROR_CHECK, "unit %" PRIu64 " differs", check->first_differing.unit);
}

static nq_status run_audit(audit *self, nq_error *error)
{
    const nq_audit_request *request = self->request;
    nq_picks *picks = &self->check.picks;
    nq_status status = nq_pick_units(&self->check.all, self->check.request, picks, error);
    self->result->units_stored = picks->units_stored;
    self->result->units_sampled = picks->count;
    if (status != NQ_OK || !self->check.all.identity.unit_count)
        return status;
    if (!picks->count)
        return NQ_FAIL(error, NQ_INCOMPLETE, "%.200s %s no finished unit", request->paths[0],
                       request->path_count > 1 ? "and the other files hold" : "holds");
    status = shuffle(picks, request->seed, error);
    if (status == NQ_OK)
        status = announce(self, error);
    if (status != NQ_OK)
        return status;
    nq_error cause = {0};
    return conclude(self, count_picks(self, &cause), &cause, error);
}

nq_status nq_compute_audit(const nq_audit_request *request, const nq_options *options,
                           nq_audit_result *result, nq_error *error)
{
    nq_recount_request shared = {.paths = request->paths,
                                 .path_count = request->path_count,
                                 .output = request->output,
                                 .units = request->units,
                                 .unit_range_count = request->unit_range_count,
                                 .sample = request->sample,
                                 .seed = request->seed,
                                 .time_limit = request->time_limit,
                                 .context = request->context,
                                 .on_change = request->on_change};
    audit self = {.request = request, .result = result};
    nq_status status = nq_recheck_open(&self.check, &shared, PURPOSE_AUDIT, options, error);
    if (status == NQ_OK)
        status = choose_method(&self, error);
    if (status == NQ_OK && !shared.sample && !shared.unit_range_count)
        shared.sample = default_sample(&self);
    if (status == NQ_OK)
        status = run_audit(&self, error);
    result->seconds = nq_monitor_seconds(&self.check.monitor);
    nq_recheck_close(&self.check);
    return status;
}
