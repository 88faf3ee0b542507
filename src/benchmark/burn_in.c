#include "benchmark/burn_in.h"

#include "base/error.h"
#include "base/total.h"
#include "board/published.h"
#include "job/job.h"
#include "platform/memory.h"
#include "platform/system.h"
#include "schedule/monitor.h"

typedef struct trial {
    const nq_job *job;
    double seconds;
    nq_monitor monitor;
    nq_team *team;
    nq_stop_flag ended;   /* for any reason */
    nq_stop_flag aborted; /* only this cuts a worker's first count short */
    _Atomic uint64_t counts;
    nq_status status; /* this and `error` belong to whoever set `aborted` */
    nq_error *error;
} trial;

/* Returns whether this is the first failure, which is the one to report. */
static bool abort_trial(trial *self, nq_status status)
{
    bool first = !atomic_exchange(&self->aborted, true);
    if (first)
        self->status = status;
    self->ended = true;
    return first;
}

static nq_status count_alone(const nq_sum *sum, void *scratch, const nq_stop_flag *stop,
                             nq_u128 *total)
{
    *total = 0;
    for (uint64_t unit = 0; unit < sum->unit_count; unit++) {
        nq_u128 value;
        nq_status status = sum_count_unit(sum, scratch, unit, stop, &value);
        if (status != NQ_OK)
            return status;
        *total += value;
    }
    return NQ_OK;
}

static void judge(trial *self, nq_u128 total)
{
    const nq_job *job = self->job;
    char text[NQ_TOTAL_TEXT_SIZE];
    if (nq_published_check(job->problem.size, NQ_KIND_ALL, total) == NQ_CHECK_MATCH)
        self->counts++;
    else if (abort_trial(self, NQ_ERROR_CHECK))
        nq_error_set(self->error,
                     "CPU %d gave a wrong answer: %s for size %d, with the %s engine's %s kernel",
                     nq_system_current_cpu(), nq_total_text(total_from_u128(total), text),
                     job->problem.size, nq_engine_name(job->engine), nq_kernel_name(job->kernel));
}

static void keep_counting(void *context, int worker)
{
    (void)worker;
    trial *self = context;
    size_t bytes = self->job->sum->scratch_bytes;
    void *scratch = bytes ? nq_system_map(bytes, true) : NULL;
    nq_status status = bytes && !scratch ? NQ_ERROR_MEMORY : NQ_OK;
    for (const nq_stop_flag *stop = &self->aborted; status == NQ_OK && !stop_requested(stop);
         stop = &self->ended) {
        nq_u128 total;
        status = count_alone(self->job->sum, scratch, stop, &total);
        if (status == NQ_OK)
            judge(self, total);
    }
    if (status != NQ_OK && status != NQ_CANCELLED && abort_trial(self, status))
        fail_plainly(self->error, status);
    nq_system_unmap(scratch, bytes);
}

static nq_progress measure_progress(void *context, double seconds)
{
    const trial *self = context;
    return nq_progress_by_time(seconds, self->seconds, self->counts);
}

static nq_status await_workers(void *context, bool *done, nq_error *error __attribute__((unused)))
{
    trial *self = context;
    *done = nq_team_wait(self->team, NQ_MONITOR_SECONDS);
    if (nq_monitor_seconds(&self->monitor) >= self->seconds)
        self->ended = true;
    return NQ_OK;
}

static nq_status burn_in(const nq_job *job, double seconds, nq_result *result, nq_error *error)
{
    trial self = {.job = job,
                  .seconds = seconds,
                  .monitor = nq_monitor_start(&job->options, 0),
                  .error = error};
    nq_monitor_measure_by(&self.monitor, measure_progress, &self);
    nq_status status = nq_team_start(&job->team, keep_counting, &self, &self.team, error);
    if (status != NQ_OK)
        return status;
    status = nq_monitor_loop(&self.monitor, await_workers, &self, NULL);
    if (status != NQ_OK && abort_trial(&self, status))
        fail_plainly(error, status);

    *result = nq_job_result(job, nq_team_finish(self.team));
    result->seconds = nq_monitor_seconds(&self.monitor);
    result->check = NQ_CHECK_MATCH;
    result->units = self.counts;
    return self.status;
}

static nq_status open_job(nq_job *job, double seconds, nq_error *error)
{
    if (!nq_problem_is_empty_board(&job->problem) || job->request.kind != NQ_KIND_ALL ||
        job->problem.size > NQ_MAX_BURN_IN_SIZE || !(seconds > 0))
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT,
                       "a burn-in needs a time above zero and a plain count of size at most %d",
                       NQ_MAX_BURN_IN_SIZE);
    job->team.pin = NQ_PIN_THREADS;
    nq_status status = nq_job_use_whole_machine(job, error);
    if (status == NQ_OK)
        status = nq_job_open(job, NULL, error);
    if (status == NQ_OK && (double)nq_sum_cost(job->sum) > NQ_BRIEF_COST)
        status = nq_check_memory(job->sum->scratch_bytes, job->team.threads, error);
    return status;
}

nq_status nq_benchmark_burn_in(const nq_request *request, const nq_options *options, double seconds,
                               nq_result *result, nq_error *error)
{
    nq_job job;
    nq_status status = nq_job_prepare(&job, request, options, error);
    if (status == NQ_OK)
        status = open_job(&job, seconds, error);
    if (status == NQ_OK)
        status = burn_in(&job, seconds, result, error);
    nq_job_close(&job);
    return status;
}
