#include "benchmark/solo.h"

#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "base/total.h"
#include "board/published.h"
#include "platform/memory.h"
#include "platform/system.h"
#include "schedule/monitor.h"

typedef struct trial {
    const nq_job *job;
    const nq_solo *solo;
    nq_monitor monitor;
    nq_team *team;
    nq_status status; /* this and `error` belong to whoever set `aborted` */
    nq_error *error;
    _Atomic uint64_t counts;
    _Atomic double pace; /* in counts a second, summed over the workers' first counts */

    /* How far worker 0 has come, which stands for all. */
    _Atomic uint64_t unit;
    _Atomic float unit_progress;

    /* The kernels' loops read these, so they have a cache line to themselves. */
    _Alignas(128) nq_stop_flag ended; /* for any reason */
    nq_stop_flag aborted;             /* only this cuts a worker's first count short */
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

static void blame_cpu(trial *self, const char *fault)
{
    if (abort_trial(self, NQ_ERROR_CHECK))
        nq_error_set(self->error,
                     "CPU %d gave a wrong answer: %s for %s, with the %s engine's %s kernel",
                     nq_system_current_cpu(), fault, self->solo->subject,
                     nq_engine_name(self->job->engine), nq_kernel_name(self->job->kernel));
}

static bool is_right(const trial *self, nq_u128 total)
{
    if (self->solo->right_total)
        return total == self->solo->right_total;
    return nq_published_check(self->job->problem.size, NQ_KIND_ALL, total) == NQ_CHECK_MATCH;
}

/* Returns whether it came to the right total. */
static bool count_once(trial *self, void *scratch, const nq_stop_flag *stop, bool shows_progress)
{
    const nq_sum *sum = self->solo->sum;
    nq_assignment whole = {
        .part_count = 1, .stop = stop, .progress = shows_progress ? &self->unit_progress : NULL};
    nq_u128 total = 0;
    nq_status status = NQ_OK;
    for (; status == NQ_OK && whole.unit < sum->unit_count; whole.unit++) {
        if (shows_progress) {
            self->unit_progress = 0;
            self->unit = whole.unit;
        }
        nq_u128 value = 0;
        status = sum_count_part(sum, scratch, whole, &value);
        total += value;
    }
    if (status == NQ_OK && is_right(self, total))
        return true;

    char text[NQ_TOTAL_TEXT_SIZE];
    if (status == NQ_OK)
        blame_cpu(self, nq_total_text(total_from_u128(total), text));
    else if (status == NQ_ERROR_CHECK)
        blame_cpu(self, "a table entry that a plain recount contradicts");
    else if (status != NQ_CANCELLED && abort_trial(self, status))
        fail_plainly(self->error, status);
    return false;
}

static void add_pace(trial *self, double pace)
{
    double sum = self->pace;
    while (!atomic_compare_exchange_weak(&self->pace, &sum, sum + pace))
        continue;
}

/* The worker is pinned by now, so the memory that it maps and touches lies on its own node. */
static void keep_counting(void *context, int worker)
{
    trial *self = context;
    size_t bytes = self->solo->sum->scratch_bytes;
    void *scratch = bytes ? nq_system_map(bytes, true) : NULL;
    if (bytes && !scratch) {
        if (abort_trial(self, NQ_ERROR_MEMORY))
            nq_error_set(self->error, "cannot reserve %zu MiB of memory for thread %d: %s",
                         bytes >> 20, worker + 1, strerror(errno));
        return;
    }
    bool repeats = self->solo->seconds > 0;
    if (count_once(self, scratch, &self->aborted, worker == 0 && !repeats)) {
        self->counts++;
        add_pace(self, 1 / nq_monitor_seconds(&self->monitor));
    }
    while (repeats && !stop_requested(&self->ended))
        self->counts += count_once(self, scratch, &self->ended, false);
    nq_system_unmap(scratch, bytes);
}

static nq_progress measure_progress(void *context, double seconds)
{
    const trial *self = context;
    if (self->solo->seconds > 0)
        return nq_progress_by_time(seconds, self->solo->seconds, self->counts);
    double units = (double)self->unit;
    units += self->unit_progress;
    return nq_progress_by_work(seconds, units / (double)self->solo->sum->unit_count, self->counts);
}

static nq_status await_workers(void *context, bool *done, nq_error *error __attribute__((unused)))
{
    trial *self = context;
    *done = nq_team_wait(self->team, NQ_MONITOR_SECONDS);
    if (nq_monitor_seconds(&self->monitor) >= self->solo->seconds)
        self->ended = true;
    return NQ_OK;
}

nq_status nq_run_solo(const nq_job *job, const nq_solo *solo, nq_result *result, nq_error *error)
{
    nq_status status = NQ_OK;
    if ((double)nq_sum_cost(solo->sum) > NQ_BRIEF_COST)
        status = nq_check_memory(solo->sum->scratch_bytes, job->team.threads, error);
    trial self = {
        .job = job, .solo = solo, .monitor = nq_monitor_start(&job->options, 0), .error = error};
    nq_monitor_measure_by(&self.monitor, measure_progress, &self);
    if (status == NQ_OK)
        status = nq_team_start(&job->team, keep_counting, &self, &self.team, error);
    if (status != NQ_OK)
        return status;
    status = nq_monitor_loop(&self.monitor, await_workers, &self, NULL);
    if (status != NQ_OK && abort_trial(&self, status))
        fail_plainly(error, status);

    *result = nq_job_result(job, nq_team_finish(self.team));
    result->seconds =
        solo->seconds > 0 ? nq_monitor_seconds(&self.monitor) : job->team.threads / self.pace;
    result->check = NQ_CHECK_MATCH;
    result->units = self.counts;
    return self.status;
}
