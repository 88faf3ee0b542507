#include "count/recheck.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/clock.h"
#include "base/error.h"
#include "schedule/runner.h"
#include "store/findings.h"

static bool is_audit(const nq_recheck *self)
{
    return has_purpose(&self->run, PURPOSE_AUDIT);
}

/* The time limit holds only once there is work: a run with nothing to do is done. */
nq_status nq_recheck_open(nq_recheck *self, const nq_recount_request *request, const char *purpose,
                          const nq_options *options, nq_error *error)
{
    *self = (nq_recheck){request, .monitor = nq_monitor_start(options, 0)};
    /* A recount goes on from its output. An audit's sample depends on its inputs alone. */
    const char *output = strcmp(purpose, PURPOSE_RECOUNT) == 0 ? request->output : NULL;
    nq_collection_spec spec = {request->paths, request->path_count, output, .options = options,
                               .monitor = &self->monitor};
    nq_status status = nq_collection_open(&self->all, spec, error);
    if (status != NQ_OK)
        return status;
    self->run = nq_new_run_record(&self->all.job, 0);
    snprintf(self->run.purpose, sizeof self->run.purpose, "%s", purpose);
    return NQ_OK;
}

void nq_recheck_close(nq_recheck *self)
{
    nq_checkpoint_close(self->output);
    free(self->results.items);
    free(self->findings.items);
    nq_picks_free(&self->picks);
    nq_collection_close(&self->all);
}

/* An audit judges the unit's value, and a recount all its earlier results. */
static bool compare(nq_recheck *self, const nq_pick *pick, nq_u128 value)
{
    nq_unit_result result = {.value = value, .unit = pick->unit, .file = pick->file};
    bool contradicts = !pick->is_unanimous || value != pick->value;
    bool differs = is_audit(self) ? pick->is_disputed || value != pick->value : contradicts;
    if (differs && !self->run.units_differed)
        self->first_differing = result;
    self->run.units_differed += differs;
    self->run.units_agreed += !differs;
    self->has_findings |= contradicts;
    return (!contradicts || nq_results_append(&self->findings, result)) &&
           nq_results_append(&self->results, result);
}

static nq_status compare_finished(nq_recheck *self, nq_error *error)
{
    nq_finished_list list = nq_state_take(&self->state);
    nq_status status = NQ_OK;
    for (size_t i = 0; i < list.count; i++) {
        const nq_pick *pick = &self->picks.items[list.units[i].unit];
        nq_u128 value = list.units[i].value;
        if (nq_check_weight(pick->unit, value, sum_weight_of(self->all.sum, pick->unit),
                            self->run.host, error) != NQ_OK)
            status = NQ_ERROR_CHECK;
        else if (!compare(self, pick, value))
            status = fail_plainly(error, NQ_ERROR_MEMORY);
    }
    free(list.units);
    return status;
}

/* The findings come first, so that no kill leaves one in the output alone. */
static nq_status save(nq_recheck *self, bool is_last, nq_error *error)
{
    double began = wall_seconds();
    self->run.saved = time(NULL);
    self->run.milliseconds = llround(1000 * nq_monitor_seconds(&self->monitor));
    self->run.cpu_milliseconds = llround(1000 * nq_state_totals(&self->state).cpu_seconds);
    nq_status kept = NQ_OK, status = NQ_OK;
    if (self->findings.count || (is_last && self->has_findings))
        kept = nq_save_findings(&self->all, &self->run, &self->findings,
                                is_last ? self->request->on_change : NULL, self->request->context,
                                error);
    if (kept == NQ_OK)
        self->findings.count = 0;
    if (self->output)
        status = nq_checkpoint_save_run(self->output, &self->run, &self->results, is_last, error);
    if (self->output && status == NQ_OK)
        self->results.count = 0;
    self->pace = nq_pace_after_save(began);
    return status == NQ_OK || status == NQ_INCOMPLETE ? kept : status;
}

static nq_status tick(void *context, nq_error *error)
{
    nq_recheck *self = context;
    nq_status status = compare_finished(self, error);
    if (status == NQ_OK && is_audit(self) && self->run.units_differed)
        return NQ_CANCELLED;
    bool is_due = status == NQ_OK && nq_save_is_due(&self->pace, self->results.count > 0);
    return is_due ? save(self, false, error) : status;
}

static nq_status count_and_save(nq_recheck *self, const nq_sum *work, nq_error *error)
{
    const nq_team_spec *team = &self->all.job.team;
    self->monitor.time_limit = self->request->time_limit;
    self->run.seed = self->request->sample || is_audit(self) ? (int64_t)self->request->seed : 0;
    self->run.units_chosen = (int64_t)work->unit_count;
    nq_state_open(&self->state, work, team->threads, true, &self->monitor);
    nq_run_hooks hooks = {.tick = tick, .tick_seconds = NQ_MONITOR_SECONDS, .context = self};
    nq_run_report report;
    nq_status status = nq_run_units(&self->state, team, &hooks, &report, error);

    nq_error *later_error = status == NQ_OK || is_stop(status) ? error : NULL;
    nq_status compared = compare_finished(self, later_error);
    bool has_ended = results_made(&self->run) == self->run.units_chosen ||
                     (is_audit(self) && self->run.units_differed);
    nq_status saved = save(self, true, later_error);
    nq_state_close(&self->state);
    return outcome_of_run(status, has_ended, saved == NQ_OK ? compared : saved);
}

nq_status nq_recheck_run(nq_recheck *self, const nq_sum *work, nq_error *error)
{
    nq_status status = work->unit_count ? nq_check_place_for_findings(&self->all, error) : NQ_OK;
    if (status == NQ_OK && self->request->output)
        status = nq_collection_open_output(&self->all, self->request->output, &self->output, error);
    return status == NQ_OK && work->unit_count ? count_and_save(self, work, error) : status;
}
