#include "count/audit.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "base/error.h"
#include "count/sample.h"
#include "platform/memory.h"
#include "schedule/runner.h"
#include "store/survey.h"
#include "sum/view.h"

/* The default sample aims at this time. */
static const double DEFAULT_SECONDS = 20;
enum { MAX_DEFAULT_SAMPLE = 1000 };

typedef struct pick {
    /* The results that the recount must equal. They are the same unless the unit is disputed. */
    nq_unit_result least, greatest;
    nq_u128 recounted;
    bool is_recounted;
} pick;

/* The sample is a sum of its own, so the runner spreads it over the threads. */
typedef struct audit {
    nq_sum sum;
    const nq_audit_request *request;
    nq_audit_result *result;
    nq_monitor monitor;
    nq_collection all;
    nq_ranges chosen;
    pick *picks;
    uint64_t pick_count;
    nq_checkpoint *output; /* NULL unless the request names one */
    nq_run_record run;
} audit;

/* NULL if none does. */
static const nq_unit_result *differing_result(const pick *chosen)
{
    if (!chosen->is_recounted)
        return NULL;
    if (chosen->least.value != chosen->recounted)
        return &chosen->least;
    return chosen->greatest.value != chosen->recounted ? &chosen->greatest : NULL;
}

/* Drawing */

/* A plain recount's time over a unit's estimated cost: a rough fit to the times in
 * docs/checking-results.md. Only the join gains on plain enumeration as the size grows. */
static double plain_slowdown(const nq_job *job)
{
    return job->engine == NQ_ENGINE_JOIN ? 70 * pow(1.25, job->request.size - 20) : 15;
}

static double seconds_each(const nq_job *job, double cost, uint64_t units)
{
    return 1e-9 * plain_slowdown(job) * cost / (double)units;
}

static uint64_t default_sample(const nq_job *job)
{
    double each = seconds_each(job, (double)nq_sum_cost(job->sum), job->sum->unit_count);
    double threads = job->team.threads;
    return (uint64_t)fmax(fmin(threads * DEFAULT_SECONDS / each, MAX_DEFAULT_SAMPLE), threads);
}

static nq_status note_pick(const nq_verdict *verdict, void *context,
                           nq_error *error __attribute__((unused)))
{
    audit *self = context;
    if (nq_ranges_cover(&self->chosen, verdict->unit, verdict->unit + 1))
        self->picks[self->pick_count++] =
            verdict->winners ? (pick){.least = *verdict->winners, .greatest = *verdict->winners}
                             : (pick){.least = *verdict->results, .greatest = verdict->end[-1]};
    return NQ_OK;
}

static nq_status draw(audit *self, nq_error *error)
{
    const nq_audit_request *request = self->request;
    uint64_t wanted = request->sample ? request->sample : default_sample(&self->all.job);
    nq_status status = nq_keep_sample(&self->chosen, wanted, request->seed, error);
    if (status != NQ_OK)
        return status;
    uint64_t count = self->result->units_sampled = nq_ranges_size(&self->chosen);
    double cost;
    self->picks = calloc(count, sizeof(pick));
    if (!self->picks || nq_cost_of_units(self->all.job.sum, &self->chosen, &cost) != NQ_OK)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    status = nq_collection_scan(&self->all, note_pick, self, error);
    if (status == NQ_OK && self->pick_count != count)
        return NQ_FAIL(error, NQ_ERROR_FILE, "%.200s has lost units", request->paths[0]);
    if (status == NQ_OK && request->on_sample)
        request->on_sample(count, seconds_each(&self->all.job, cost, count), request->context);
    return status;
}

/* Recounting */

static nq_batch batch(const nq_sum *sum __attribute__((unused)), uint64_t index)
{
    return (nq_batch){.first_unit = index, .unit_count = 1, .cost = 1};
}

/* In a random order, so that an audit which is cut short is still a fair sample. */
static pick *pick_at(const nq_sum *sum, uint64_t index)
{
    const audit *self = (const audit *)sum;
    return &self->picks[nq_shuffled(index, self->pick_count, self->request->seed)];
}

static nq_status recount_unit(const nq_sum *sum, uint64_t index, const nq_stop_flag *stop,
                              nq_u128 *value)
{
    return sum_recount_unit(((const audit *)sum)->all.job.sum, pick_at(sum, index)->least.unit,
                            stop, value);
}

static nq_status recount_and_compare(const nq_sum *sum, void *scratch __attribute__((unused)),
                                     const nq_assignment *assignment, nq_u128 *value)
{
    nq_status status = recount_unit(sum, assignment->unit, assignment->stop, value);
    if (status != NQ_OK)
        return status;
    pick *chosen = pick_at(sum, assignment->unit);
    chosen->recounted = *value;
    chosen->is_recounted = true;
    return differing_result(chosen) ? NQ_ERROR_CHECK : NQ_OK;
}

static void close_sample(nq_sum *sum)
{
    free(((audit *)sum)->picks);
}

static nq_status name_difference(const audit *self, const pick *wrong, nq_error *error)
{
    char stored[NQ_TOTAL_TEXT_SIZE], recounted[NQ_TOTAL_TEXT_SIZE];
    const nq_unit_result *result = differing_result(wrong);
    const nq_run_record *run = run_of(&self->all, result);
    return NQ_FAIL(error, NQ_ERROR_CHECK,
                   "unit %" PRIu64 " differs: stored as %s (nqueens %s, %s kernel, host %.64s, in "
                   "%.160s), but recounted as %s",
                   result->unit, nq_total_text(total_from_u128(result->value), stored),
                   run->version, run->kernel, run->host, self->all.files[result->file].path,
                   nq_total_text(total_from_u128(wrong->recounted), recounted));
}

static nq_status recount_sample(audit *self, nq_error *error)
{
    const nq_job *job = &self->all.job;
    self->sum.definition = job->sum->definition;
    self->sum.unit_count = self->sum.batch_count = self->pick_count;
    nq_status status = nq_check_memory(job->sum->recount_bytes,
                                       nq_useful_workers(&self->sum, job->team.threads), error);
    if (status == NQ_OK && self->request->output)
        status = nq_collection_open_output(&self->all, self->request->output, &self->output, error);
    if (status != NQ_OK)
        return status;
    self->run = nq_new_run_record(job, 0);
    nq_run_state state;
    nq_state_open(&state, &self->sum, job->team.threads, false, &self->monitor);
    nq_run_report report = {0};
    status = nq_run_units(&state, &job->team, NULL, &report, error);
    self->run.cpu_milliseconds = llround(1000 * report.team.cpu_seconds);
    nq_state_close(&state);
    for (const pick *chosen = self->picks; chosen < self->picks + self->pick_count; chosen++) {
        if (differing_result(chosen)) {
            self->run.units_differed++;
            status = name_difference(self, chosen, error);
        } else {
            self->result->units_confirmed += chosen->is_recounted;
        }
    }
    return status;
}

/* Recording */

static void complete_run_record(audit *self)
{
    nq_run_record *run = &self->run;
    strcpy(run->purpose, PURPOSE_AUDIT);
    strcpy(run->kernel, "plain");
    run->saved = time(NULL);
    run->milliseconds = llround(1000 * nq_monitor_seconds(&self->monitor));
    run->seed = (int64_t)self->request->seed;
    run->units_chosen = (int64_t)self->pick_count;
    run->units_agreed = (int64_t)self->result->units_confirmed;
}

/* Migrating a file would shut out the release that wrote it, which an audit has no reason to do. */
static nq_status record_beside_units(audit *self, const nq_collected_file *file,
                                     nq_results *results, nq_error *error)
{
    if (file->format < NQ_FORMAT_VERSION)
        return NQ_FAIL(error, NQ_ERROR_UNSUPPORTED, "%.200s has format %d, which keeps no audits",
                       file->path, file->format);
    nq_checkpoint *opened = NULL;
    nq_status status = nq_collection_open_output(&self->all, file->path, &opened, error);
    if (status != NQ_OK)
        return status;
    status = opened->db.is_new
                 ? NQ_FAIL(error, NQ_ERROR_FILE, "%.200s was deleted or moved", file->path)
                 : nq_checkpoint_save_run(opened, &self->run, results, error);
    opened->db.is_unwanted = true;
    nq_checkpoint_close(opened);
    return status;
}

static int by_file(const void *left, const void *right)
{
    uint32_t a = ((const pick *)left)->least.file, b = ((const pick *)right)->least.file;
    return (a > b) - (a < b);
}

/* Only a named output must take the results. Other files are passed over if they cannot. */
static nq_status record(audit *self, nq_error *error)
{
    complete_run_record(self);
    qsort(self->picks, self->pick_count, sizeof(pick), by_file);
    nq_results results = {0};
    nq_status status = NQ_OK;
    const pick *end = self->picks + self->pick_count;
    for (const pick *chosen = self->picks; status == NQ_OK && chosen < end; chosen++) {
        nq_unit_result result = {.value = chosen->recounted, .unit = chosen->least.unit};
        if (chosen->is_recounted && !nq_results_append(&results, result))
            status = fail_plainly(error, NQ_ERROR_MEMORY);
        bool ends_file = chosen + 1 == end || (!self->output && by_file(chosen, chosen + 1) != 0);
        if (status != NQ_OK || !ends_file || !results.count)
            continue;
        nq_status saved;
        if (self->output)
            saved = status = nq_checkpoint_save_run(self->output, &self->run, &results, error);
        else
            saved = record_beside_units(self, &self->all.files[chosen->least.file], &results,
                                        &self->result->not_recorded);
        self->result->units_recorded += saved == NQ_OK ? results.count : 0;
        results.count = 0;
    }
    free(results.items);
    return status;
}

static nq_status find_stored_units(audit *self, nq_error *error)
{
    nq_survey survey;
    nq_status status = nq_take_survey(&self->all, NULL, NULL, &survey, error);
    if (status == NQ_OK && nq_ranges_add(&self->chosen, &survey.stored) != NQ_OK)
        status = fail_plainly(error, NQ_ERROR_MEMORY);
    nq_survey_free(&survey);
    self->result->units_stored = nq_ranges_size(&self->chosen);
    if (status == NQ_OK && !self->chosen.count && self->all.job.sum->unit_count)
        return NQ_FAIL(error, NQ_INCOMPLETE, "%.200s %s no finished unit", self->request->paths[0],
                       self->request->path_count > 1 ? "and the other files hold" : "holds");
    return status;
}

static nq_status run_audit(audit *self, const nq_options *options, nq_error *error)
{
    const nq_audit_request *request = self->request;
    nq_collection_spec spec = {request->paths, request->path_count, .options = options,
                               .monitor = &self->monitor};
    nq_status status = nq_collection_open(&self->all, spec, error);
    if (status == NQ_OK)
        status = find_stored_units(self, error);
    if (status != NQ_OK || !self->chosen.count)
        return status;
    status = draw(self, error);
    if (status != NQ_OK)
        return status;
    status = recount_sample(self, error);
    if (!self->output && !request->record)
        return status;
    /* A difference matters more than a failure to record it. */
    bool differs = status == NQ_ERROR_CHECK;
    nq_status recorded = record(self, differs ? &self->result->not_recorded : error);
    return differs || recorded == NQ_OK ? status : recorded;
}

nq_status nq_compute_audit(const nq_audit_request *request, const nq_options *options,
                           nq_audit_result *result, nq_error *error)
{
    static const nq_sum_methods methods = {batch, recount_and_compare, recount_unit, close_sample};
    *result = (nq_audit_result){0};
    audit self = {.sum.methods = &methods,
                  .request = request,
                  .result = result,
                  .monitor = nq_monitor_start(options, request->time_limit)};
    nq_status status = run_audit(&self, options, error);
    result->seconds = nq_monitor_seconds(&self.monitor);
    sum_close(&self.sum);
    nq_checkpoint_close(self.output);
    nq_ranges_free(&self.chosen);
    nq_collection_close(&self.all);
    return status;
}
