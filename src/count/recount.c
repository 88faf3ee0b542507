#include "count/recount.h"

#include <inttypes.h>

#include "base/error.h"
#include "count/sample.h"
#include "job/preflight.h"
#include "schedule/runner.h"
#include "store/recorder.h"
#include "store/survey.h"
#include "sum/view.h"

typedef struct recount {
    const nq_recount_request *request;
    nq_recount_result *result;
    nq_monitor monitor;
    nq_collection all;
    nq_ranges listed, stored, chosen;
    nq_checkpoint *output;
    nq_run_record run;
    uint64_t left_disputed; /* of the units that this run counted */
} recount;

/* Choosing */

static nq_status check_request(const nq_recount_request *request, nq_error *error)
{
    if (!request->output)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "a recount needs a checkpoint for its results");
    if (!request->disputed && !request->unit_range_count && !request->host_count &&
        !request->sample)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "a recount needs a choice of units");
    if (request->unit_range_count && !request->units)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "the list of units is NULL");
    return NQ_OK;
}

static nq_status gather_listed(recount *self, nq_error *error)
{
    uint64_t unit_count = self->all.identity.unit_count;
    for (size_t i = 0; i < self->request->unit_range_count; i++) {
        nq_unit_range range = self->request->units[i];
        if (range.first > range.last)
            return NQ_FAIL(error, NQ_ERROR_ARGUMENT,
                           "the range of units %" PRIu64 "-%" PRIu64 " runs backwards", range.first,
                           range.last);
        if (range.last >= unit_count)
            return NQ_FAIL(error, NQ_ERROR_ARGUMENT,
                           "there is no unit %" PRIu64 ": the job has %" PRIu64 ", counted from 0",
                           range.last, unit_count);
        nq_ranges one = {&(nq_range){range.first, range.last + 1}, 1, 1};
        if (nq_ranges_add(&self->listed, &one) != NQ_OK)
            return fail_plainly(error, NQ_ERROR_MEMORY);
    }
    return NQ_OK;
}

/* Passing over what the output has lets the same command go on after a stop. */
static bool is_due_for_host(const recount *self, const nq_verdict *verdict)
{
    bool is_suspect = false, is_recounted = false;
    for (const nq_unit_result *result = verdict->results; result < verdict->end; result++) {
        const nq_run_record *run = run_of(&self->all, result);
        bool on_host = false;
        for (size_t i = 0; i < self->request->host_count; i++)
            on_host |= strcmp(run->host, self->request->hosts[i]) == 0;
        is_suspect |= on_host;
        is_recounted |=
            self->all.files[result->file].is_output && has_purpose(run, PURPOSE_RECOUNT);
    }
    return is_suspect && (!is_recounted || !verdict->winners);
}

static nq_status consider_unit(const nq_verdict *verdict, void *context, nq_error *error)
{
    recount *self = context;
    const nq_recount_request *request = self->request;
    uint64_t unit = verdict->unit;
    bool any_will_do = !request->disputed && !request->unit_range_count && !request->host_count;
    bool chosen = any_will_do || (request->disputed && !verdict->winners) ||
                  nq_ranges_cover(&self->listed, unit, unit + 1) || is_due_for_host(self, verdict);
    self->result->units_disputed += !verdict->winners;
    if (nq_ranges_append(&self->stored, unit, unit + 1) != NQ_OK ||
        (chosen && nq_ranges_append(&self->chosen, unit, unit + 1) != NQ_OK))
        return fail_plainly(error, NQ_ERROR_MEMORY);
    return NQ_OK;
}

static nq_status choose_units(recount *self, nq_error *error)
{
    const nq_recount_request *request = self->request;
    for (size_t i = 0; i < request->host_count; i++)
        if (!nq_runs_have_host(&self->all.runs, request->hosts[i]))
            return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "no run was on a host named '%.256s'",
                           request->hosts[i]);
    nq_status status = gather_listed(self, error);
    if (status == NQ_OK)
        status = nq_collection_scan(&self->all, consider_unit, self, error);
    if (status != NQ_OK)
        return status;
    if (nq_ranges_remove(&self->listed, &self->stored) != NQ_OK)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    if (self->listed.count)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "unit %" PRIu64 " has not been counted yet",
                       self->listed.items[0].first);
    return request->sample ? nq_keep_sample(&self->chosen, request->sample, request->seed, error)
                           : NQ_OK;
}

/* Counting */

static bool is_stop(nq_status status)
{
    return status == NQ_CANCELLED || status == NQ_INCOMPLETE;
}

static nq_status tick(void *recorder, nq_error *error)
{
    return nq_recorder_tick(recorder, error);
}

static nq_status count_and_save(recount *self, const nq_sum *work, nq_error *error)
{
    const nq_job *job = &self->all.job;
    self->run = nq_new_run_record(job, 0);
    strcpy(self->run.purpose, PURPOSE_RECOUNT);
    self->run.seed = self->request->sample ? (int64_t)self->request->seed : 0;
    self->run.units_chosen = (int64_t)work->unit_count;

    nq_run_state state;
    nq_state_open(&state, work, job->team.threads, true, &self->monitor);
    nq_recorder recorder = {.file = self->output, .state = &state, .runs = &self->run};
    nq_run_hooks hooks = {.tick = tick, .tick_seconds = NQ_MONITOR_SECONDS, .context = &recorder};
    nq_run_report report;
    nq_status status = nq_run_units(&state, &job->team, &hooks, &report, error);
    /* An earlier failure keeps its message, but a mere stop must not hide that saving failed. */
    bool failed = status != NQ_OK && !is_stop(status);
    nq_status saved = nq_recorder_save(&recorder, failed ? NULL : error);
    nq_state_close(&state);
    return failed || saved == NQ_OK ? status : saved;
}

static nq_status count_chosen(recount *self, nq_error *error)
{
    nq_sum *work = NULL;
    if (nq_view_open(self->all.job.sum, &self->chosen, &work) != NQ_OK)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    nq_status status = nq_preflight(&self->all.job, work, error);
    if (status == NQ_OK)
        status = nq_collection_open_output(&self->all, self->request->output, &self->output, error);
    if (status == NQ_OK && work->unit_count)
        status = count_and_save(self, work, error);
    sum_close(work);
    return status;
}

/* Comparing */

static nq_status compare_unit(const nq_verdict *verdict, void *context,
                              nq_error *error __attribute__((unused)))
{
    recount *self = context;
    bool recounted = false;
    for (const nq_unit_result *result = verdict->results; result < verdict->end; result++)
        recounted |= run_of(&self->all, result)->token == self->run.token;
    self->result->units_recounted += recounted;
    self->result->units_agreed += recounted && is_unanimous(verdict);
    self->result->units_differed += recounted && !is_unanimous(verdict);
    self->left_disputed += recounted && !verdict->winners;
    return NQ_OK;
}

/* Reads all files again, so that it is the stored results that are compared. */
static nq_status compare(recount *self, nq_error *error)
{
    nq_collection_spec spec = self->all.spec;
    spec.monitor = NULL; /* this follows a stop too */
    nq_collection_close(&self->all);
    nq_survey survey = {0};
    nq_status status = nq_collection_open(&self->all, spec, error);
    if (status == NQ_OK)
        status = nq_collection_scan(&self->all, compare_unit, self, error);
    if (status == NQ_OK)
        status = nq_take_survey(&self->all, self->request->on_dispute, self->request->context,
                                &survey, error);
    self->result->units_disputed = nq_ranges_size(&survey.disputed);
    nq_survey_free(&survey);
    if (status != NQ_OK)
        return status;

    self->run.units_agreed = (int64_t)self->result->units_agreed;
    self->run.units_differed = (int64_t)self->result->units_differed;
    return nq_checkpoint_save_run(self->output, &self->run, &(nq_results){0}, error);
}

static nq_status run_recount(recount *self, const nq_options *options, nq_error *error)
{
    const nq_recount_request *request = self->request;
    nq_collection_spec spec = {request->paths, request->path_count, request->output,
                               .options = options, .monitor = &self->monitor};
    nq_status status = check_request(request, error);
    if (status == NQ_OK)
        status = nq_collection_open(&self->all, spec, error);
    if (status == NQ_OK)
        status = choose_units(self, error);
    if (status != NQ_OK)
        return status;
    self->result->units_chosen = nq_ranges_size(&self->chosen);
    status = count_chosen(self, error);
    if (!self->chosen.count || (status != NQ_OK && !is_stop(status)))
        return status;

    nq_status compared = compare(self, error);
    if (compared != NQ_OK)
        return compared;
    if (status == NQ_OK && self->result->units_recounted != self->result->units_chosen)
        return nq_database_damaged(&self->output->db, "it has lost units", error);
    if (status == NQ_OK && self->left_disputed)
        return NQ_FAIL(error, NQ_ERROR_CHECK, "%" PRIu64 " of the recounted units %s disputed",
                       self->left_disputed, self->left_disputed == 1 ? "is" : "are");
    return status;
}

nq_status nq_compute_recount(const nq_recount_request *request, const nq_options *options,
                             nq_recount_result *result, nq_error *error)
{
    recount self = {request, result, .monitor = nq_monitor_start(options, request->time_limit)};
    nq_status status = run_recount(&self, options, error);
    result->seconds = nq_monitor_seconds(&self.monitor);
    nq_checkpoint_close(self.output);
    nq_ranges_free(&self.listed);
    nq_ranges_free(&self.stored);
    nq_ranges_free(&self.chosen);
    nq_collection_close(&self.all);
    return status;
}
