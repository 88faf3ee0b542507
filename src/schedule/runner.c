#include "schedule/runner.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/error.h"
#include "platform/system.h"

/* A worker with this much to do (in nanoseconds) wins back the time of clearing huge pages. */
static const double HUGE_PAGE_COST = 50e6;

/* Written by one worker alone, on cache lines of its own. */
typedef struct worker {
    _Alignas(128) void *scratch;
    double busy_seconds;
    double cpu_clock; /* when its last unit ended */
    nq_status status;
} worker;

typedef struct runner {
    const nq_sum *sum;
    nq_run_state *state;
    const nq_run_hooks *hooks;
    nq_team *team;
    int worker_count;
    worker *workers;
    _Alignas(128) nq_stop_flag stop; /* read in the kernels' loops, so kept on a line of its own */
} runner;

nq_u128 nq_run_memory(const nq_sum *sum, int threads)
{
    return (nq_u128)sum->scratch_bytes * useful_workers(sum, threads);
}

static bool claim(runner *run, nq_span *span)
{
    const nq_run_hooks *hooks = run->hooks;
    return hooks->claim ? hooks->claim(hooks->context, span) : nq_state_claim(run->state, span);
}

static nq_status count_unit(runner *run, worker *self, uint64_t unit, double cost)
{
    if (stop_requested(&run->stop))
        return NQ_CANCELLED;
    const nq_sum *sum = run->sum;
    nq_finished done = {.unit = unit, .cost = cost};
    nq_status status = sum_count_unit(sum, self->scratch, unit, &run->stop, &done.value);
    if (status != NQ_OK)
        return status;
    if (run->state->keeps_units) { /* the clock is a system call, and units can be brief */
        double cpu_clock = thread_cpu_seconds();
        done.cpu_seconds = cpu_clock - self->cpu_clock;
        self->cpu_clock = cpu_clock;
    }
    return nq_state_record(run->state, &done);
}

static nq_status count_span(runner *run, worker *self, nq_span span)
{
    uint64_t unit = span.first_unit;
    for (uint64_t index = span.first_batch; unit < span.end_unit; index++) {
        nq_batch batch = sum_batch(run->sum, index);
        double unit_cost = (double)batch.cost / batch.unit_count;
        for (; unit < span.end_unit && unit < batch.first_unit + batch.unit_count; unit++) {
            nq_status status = count_unit(run, self, unit, unit_cost);
            if (status != NQ_OK)
                return status;
        }
    }
    return NQ_OK;
}

static void drain_queue(void *context, int index)
{
    runner *run = context;
    if (index >= run->worker_count)
        return;
    worker *self = &run->workers[index];
    self->cpu_clock = thread_cpu_seconds();
    nq_span span;
    while (self->status == NQ_OK && claim(run, &span)) {
        double start = wall_seconds();
        self->status = count_span(run, self, span);
        self->busy_seconds += wall_seconds() - start;
    }
    if (self->status != NQ_OK)
        run->stop = true;
    /* With hundreds of workers, freeing their pages one after another would take a while. */
    nq_system_unmap(self->scratch, run->sum->scratch_bytes);
    self->scratch = NULL;
}

static nq_status tick(runner *run, nq_error *error)
{
    return run->hooks->tick ? run->hooks->tick(run->hooks->context, error) : NQ_OK;
}

static nq_status await_workers(void *context, bool *done, nq_error *error)
{
    runner *run = context;
    *done = nq_team_wait(run->team, run->hooks->tick_seconds);
    return *done ? NQ_OK : tick(run, error);
}

/* All scratch is mapped before any work, so that a run cannot fail for it half way. The worker
 * touches it first, which puts the pages on the worker's own memory node. */
static nq_status prepare_workers(runner *run, nq_error *error)
{
    if (run->worker_count == 0)
        return NQ_OK;
    size_t table_bytes = run->worker_count * sizeof(worker);
    run->workers = aligned_alloc(_Alignof(worker), table_bytes);
    if (!run->workers)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    memset(run->workers, 0, table_bytes);

    size_t bytes = run->sum->scratch_bytes;
    bool huge_pages = run->state->total_cost / run->worker_count > HUGE_PAGE_COST;
    for (int i = 0; bytes && i < run->worker_count; i++) {
        run->workers[i].scratch = nq_system_map(bytes, huge_pages);
        if (!run->workers[i].scratch)
            return NQ_FAIL(error, NQ_ERROR_MEMORY,
                           "cannot reserve %zu MiB of memory for thread %d of %d: %s",
                           (bytes >> 20) + 1, i + 1, run->worker_count, strerror(errno));
    }
    return NQ_OK;
}

static void release_workers(runner *run)
{
    for (int i = 0; run->workers && i < run->worker_count; i++)
        nq_system_unmap(run->workers[i].scratch, run->sum->scratch_bytes);
    free(run->workers);
}

/* A worker that failed has cancelled the others, so their status says nothing. */
static nq_status worker_failure(const runner *run, nq_error *error)
{
    for (int i = 0; i < run->worker_count; i++) {
        nq_status status = run->workers[i].status;
        if (status != NQ_OK && status != NQ_CANCELLED)
            return NQ_FAIL(error, status, "cannot finish a work unit: %s",
                           nq_status_message(status));
    }
    return NQ_OK;
}

static double idle_share(const runner *run, int threads, double seconds)
{
    double busy_seconds = 0;
    for (int i = 0; i < run->worker_count; i++)
        busy_seconds += run->workers[i].busy_seconds;
    return fmax(1 - busy_seconds / (threads * seconds), 0);
}

nq_status nq_run_units(nq_run_state *state, const nq_team_spec *team, const nq_run_hooks *hooks,
                       nq_run_report *report, nq_error *error)
{
    static const nq_run_hooks no_hooks = {.tick_seconds = NQ_MONITOR_SECONDS};
    const nq_sum *sum = state->queue.sum;
    runner run = {.sum = sum,
                  .state = state,
                  .hooks = hooks ? hooks : &no_hooks,
                  .worker_count = useful_workers(sum, team->threads)};
    nq_status status = tick(&run, error);
    if (status == NQ_OK)
        status = nq_monitor_check(state->monitor, error);
    if (status == NQ_OK)
        status = prepare_workers(&run, error);

    double start = wall_seconds();
    if (status == NQ_OK)
        status = nq_team_start(team, drain_queue, &run, &run.team, error);
    if (status == NQ_OK) {
        status = nq_monitor_loop(state->monitor, await_workers, &run, error);
        run.stop = true;
        *report = (nq_run_report){.team = nq_team_finish(run.team)};
        report->idle_share = idle_share(&run, report->team.threads, wall_seconds() - start);
        nq_status failure = worker_failure(&run, error);
        status = failure != NQ_OK ? failure : status;
    }
    release_workers(&run);
    return status;
}

nq_status nq_run_sum(const nq_sum *sum, const nq_team_spec *team, nq_monitor *monitor,
                     nq_run_report *report, nq_error *error)
{
    nq_run_state state;
    nq_state_open(&state, sum, team->threads, false, monitor);
    nq_status status = nq_run_units(&state, team, NULL, report, error);
    if (status == NQ_OK)
        status = nq_state_total(&state, &report->total, error);
    nq_state_close(&state);
    return status;
}
