/* One count from start to end. A checkpoint, a shard and a cluster each add their part to it. */
#include <math.h>
#include <stdlib.h>

#include "api/sized.h"
#include "base/clock.h"
#include "base/error.h"
#include "cluster/protocol.h"
#include "job/job.h"
#include "job/task.h"
#include "schedule/runner.h"
#include "store/recorder.h"
#include "sum/shards.h"

typedef struct count {
    nq_long_run run;
    nq_task task;
    nq_checkpoint *file; /* NULL if there is none */
    nq_job_identity job; /* set only for a file or a cluster */
    nq_ranges pending;   /* the units that this run is to count */
    nq_view work;        /* the same, as a sum */
    nq_run_state ledger;
    nq_monitor watch;
    nq_recorder recorder; /* has a file only if there is work */
    nq_coordinator lead;  /* of one rank, if there is no cluster */
    nq_run_report report;
    double earlier_cpu_seconds;
} count;

static nq_status check_run(const nq_long_run *run, nq_error *error)
{
    if (!(run->time_limit >= 0))
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "the time limit cannot be negative");
    if (!run->shard && !run->shard_count)
        return NQ_OK;
    if (run->shard < 1 || run->shard > run->shard_count || run->shard_count > NQ_MAX_SHARDS)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT,
                       "there is no shard %d/%d: shards count from 1, and there are at most %d",
                       run->shard, run->shard_count, NQ_MAX_SHARDS);
    if (!run->checkpoint)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "a shard needs a checkpoint to keep its units in");
    return NQ_OK;
}

/* The request has been checked by now, so a bad one leaves no file behind. */
static nq_status open_checkpoint(count *self, nq_error *error)
{
    nq_status status = nq_checkpoint_open(self->run.checkpoint, ACCESS_WRITE, &self->file, error);
    if (status != NQ_OK)
        return status;
    nq_checkpoint *file = self->file;
    self->job = file->db.is_empty ? nq_task_record(&self->task) : file->job;
    return file->db.is_empty ? nq_checkpoint_create(file, &self->job, error)
                             : nq_task_resume(&self->task, &self->job, file->db.path, error);
}

static nq_status skip_stored_units(count *self, nq_error *error)
{
    nq_ranges done = {0};
    nq_u128 total;
    uint64_t units = nq_ranges_size(&self->pending);
    double cost = 0, cost_left = 0;
    nq_status status = nq_checkpoint_contents(self->file, &done, &total, error);
    if (status == NQ_OK && done.count &&
        (nq_cost_of_units(self->task.sum, &self->pending, &cost) != NQ_OK ||
         nq_ranges_remove(&self->pending, &done) != NQ_OK ||
         nq_cost_of_units(self->task.sum, &self->pending, &cost_left) != NQ_OK))
        status = fail_plainly(error, NQ_ERROR_MEMORY);
    nq_ranges_free(&done);

    self->watch.earlier_units = units - nq_ranges_size(&self->pending);
    self->watch.earlier_cost = fmax(cost - cost_left, 0);
    nq_runs_time(&self->file->runs, &self->watch.earlier_seconds, &self->earlier_cpu_seconds);
    return status;
}

static nq_status choose_work(count *self, nq_error *error)
{
    const nq_sum *sum = self->task.sum;
    nq_status status = self->run.shard ? nq_shard_units(sum, self->run.shard, self->run.shard_count,
                                                        &self->pending)
                                       : nq_ranges_append(&self->pending, 0, sum->unit_count);
    if (status != NQ_OK)
        return fail_plainly(error, status);
    if (self->file)
        status = skip_stored_units(self, error);
    if (status == NQ_OK && nq_view_open(&self->work, sum, &self->pending) != NQ_OK)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    return status;
}

static nq_status prepare(count *self, const nq_request *request, const nq_options *options,
                         nq_error *error)
{
    nq_status status = check_run(&self->run, error);
    if (status == NQ_OK)
        status = nq_task_open(&self->task, request, options, error);
    if (status == NQ_OK && self->run.checkpoint)
        status = open_checkpoint(self, error);
    else if (status == NQ_OK && self->run.cluster)
        self->job = nq_task_record(&self->task);
    if (status == NQ_OK)
        status = choose_work(self, error);
    if (status == NQ_OK)
        status = nq_check_before_start(&self->task.plan, &self->work.sum, error);
    if (status != NQ_OK)
        return status;

    nq_run_record *runs = calloc((size_t)self->lead.cluster.ranks, sizeof *runs);
    if (!runs)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    self->lead.runs = runs;
    if (self->file && self->pending.count) {
        runs[0] = nq_task_run_record(&self->task, 0);
        runs[0].shard = self->run.shard;
        runs[0].shard_count = self->run.shard_count;
        self->recorder = (nq_recorder){self->file, &self->work, &self->watch, runs, 0};
    }
    return NQ_OK;
}

static nq_status tick(void *context, nq_error *error)
{
    count *self = context;
    nq_status status = nq_coordinator_tick(&self->lead, &self->ledger, error);
    if (status == NQ_OK && self->recorder.file)
        status = nq_recorder_tick(&self->recorder, error);
    return status == NQ_OK ? nq_watch_tick(&self->watch, error) : status;
}

static nq_status tick_while_any(count *self, const int *ranks, nq_error *error)
{
    nq_status status = NQ_OK;
    while (status == NQ_OK && *ranks > 0) {
        pause_polling();
        status = tick(self, error);
    }
    return status;
}

/* Takes in what the other ranks have finished. They may be dead, and the launcher may be about to
 * kill this one, so it goes on saving meanwhile. */
static void stop_other_ranks(count *self)
{
    self->lead.stopping = true;
    self->recorder.next_save = 0;
    double alive = wall_seconds();
    while (self->lead.working > 0 && wall_seconds() < alive + NQ_GRACE_SECONDS) {
        tick(self, NULL);
        pause_polling();
        if (!nq_cancel_requested(self->watch.options->cancel))
            alive = wall_seconds();
    }
}

static nq_status count_pending(count *self, nq_error *error)
{
    const nq_plan *plan = &self->task.plan;
    bool alone = self->lead.cluster.ranks == 1;
    nq_status status =
        alone ? NQ_OK : nq_coordinator_start(&self->lead, &self->job, &self->pending, error);
    if (status == NQ_OK)
        status = tick_while_any(self, &self->lead.unheard, error);

    nq_run_hooks hooks = {.tick = tick,
                          .tick_seconds = alone ? NQ_MONITOR_SECONDS : NQ_POLL_SECONDS,
                          .context = self};
    if (status == NQ_OK)
        status = nq_run_units(&self->ledger, &plan->team, &hooks, &self->report, error);
    if (status == NQ_OK)
        status = tick_while_any(self, &self->lead.working, error);
    stop_other_ranks(self);

    /* An earlier failure keeps its message, but a mere stop must not hide that saving failed. */
    bool failed = status != NQ_OK && status != NQ_CANCELLED && status != NQ_INCOMPLETE;
    nq_status saved =
        self->recorder.file ? nq_recorder_save(&self->recorder, failed ? NULL : error) : NQ_OK;
    return failed || saved == NQ_OK ? status : saved;
}

/* The total comes from the file, so that all that is stored has just been verified. */
static nq_status read_back(count *self, nq_u128 *total, nq_error *error)
{
    nq_ranges done = {0};
    nq_status status = nq_checkpoint_contents(self->file, &done, total, error);
    bool complete = self->run.shard || nq_ranges_cover(&done, 0, self->task.sum->unit_count);
    for (const nq_range *range = self->pending.items;
         range && range < self->pending.items + self->pending.count; range++)
        complete &= nq_ranges_cover(&done, range->first, range->end);
    nq_ranges_free(&done);
    if (status == NQ_OK && !complete)
        return nq_database_damaged(&self->file->db, "it has lost units", error);
    return status;
}

static nq_status conclude(count *self, nq_result *result, nq_error *error)
{
    const nq_plan *plan = &self->task.plan;
    nq_u128 total;
    nq_status status = nq_state_total(&self->ledger, &total, error);
    if (status == NQ_OK && self->file)
        status = read_back(self, &total, error);
    if (status != NQ_OK)
        return status;
    if (self->run.shard)
        return NQ_FAIL(error, NQ_SHARD_DONE, "shard %d/%d is done", self->run.shard,
                       self->run.shard_count);
    *result = nq_plan_result(plan, self->report.team);
    result->threads += self->lead.threads;
    result->seconds = self->watch.earlier_seconds + wall_seconds() - self->watch.start_seconds;
    result->cpu_seconds += self->earlier_cpu_seconds + self->lead.cpu_seconds;
    result->idle_share = self->report.idle_share;
    result->units = self->task.sum->unit_count;
    return nq_job_conclude(&plan->problem, plan->request.kind, total, result, error);
}

static nq_status run_count(count *self, const nq_request *request, const nq_options *options,
                           nq_result *result, nq_error *error)
{
    nq_status status = prepare(self, request, options, error);
    if (status != NQ_OK)
        return status;
    nq_state_open(&self->ledger, &self->work.sum, self->task.plan.team.threads, self->file != NULL);
    self->watch.options = &self->task.plan.options;
    self->watch.ledger = &self->ledger;
    status = count_pending(self, error);
    if (status == NQ_OK)
        status = conclude(self, result, error);
    nq_state_close(&self->ledger);
    return status;
}

nq_status nq_count_long(const nq_request *request, const nq_options *options,
                        const nq_long_run *run, nq_result *result, nq_error *error)
{
    double cpu_start = thread_cpu_seconds();
    count self = {.lead.cluster.ranks = 1, .watch.start_seconds = wall_seconds()};
    nq_status status = nq_sized_read(&self.run, sizeof self.run, run, "nq_long_run", error);
    if (status == NQ_OK && self.run.cluster)
        status = nq_cluster_read(&self.lead.cluster, self.run.cluster, true, error);
    if (status != NQ_OK)
        return status;
    self.watch.deadline = nq_deadline_after(self.run.time_limit);

    nq_result outcome;
    status = nq_sized_check(result, "nq_result", error);
    if (status == NQ_OK)
        status = run_count(&self, request, options, &outcome, error);
    if (!self.lead.briefed)
        nq_coordinator_dismiss(&self.lead);
    free(self.lead.runs);
    nq_view_close(&self.work);
    nq_ranges_free(&self.pending);
    nq_checkpoint_close(self.file);
    nq_task_close(&self.task);
    if (status == NQ_OK) {
        outcome.cpu_seconds += thread_cpu_seconds() - cpu_start;
        nq_sized_write(result, &outcome, sizeof outcome);
    }
    return status;
}

nq_status nq_count(const nq_request *request, const nq_options *options, nq_result *result,
                   nq_error *error)
{
    return nq_count_long(request, options, &(nq_long_run){.struct_size = sizeof(nq_long_run)},
                         result, error);
}
