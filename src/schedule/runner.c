#include "schedule/runner.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/error.h"
#include "platform/meter.h"
#include "schedule/driver.h"
#include "schedule/parts.h"

/* A worker with this much to do (in nanoseconds) wins back the time of clearing huge pages. */
static const double HUGE_PAGE_EFFORT = 50e6;

/* Written by one worker alone, on cache lines of its own. */
typedef struct worker {
    _Alignas(128) void *scratch;
    double busy_seconds;
    double cpu_clock;       /* when its last unit ended */
    _Atomic double effort;  /* of what it is counting */
    _Atomic float progress; /* within that; 0 between units */
} worker;

typedef struct runner {
    const nq_sum *sum;
    nq_run_state *state;
    const nq_run_hooks *hooks;
    nq_meter *meter; /* may be NULL */
    int worker_count;
    worker *workers;
    nq_parts parts;                  /* in use if there is more than one to a unit */
    _Alignas(128) nq_stop_flag stop; /* read in the kernels' loops, so kept on a line of its own */
} runner;

int nq_useful_workers(const nq_sum *sum, int threads)
{
    uint64_t parts = sum->unit_count * nq_parts_per_unit(sum, threads);
    return parts < (uint64_t)threads ? (int)parts : threads;
}

nq_u128 nq_run_memory(const nq_sum *sum, int threads)
{
    return (nq_u128)sum->scratch_bytes * nq_useful_workers(sum, threads);
}

static bool claim(void *context, nq_span *span)
{
    runner *run = context;
    const nq_run_hooks *hooks = run->hooks;
    return hooks->claim ? hooks->claim(hooks->context, span) : nq_state_claim(run->state, span);
}

static nq_status count_assignment(runner *run, worker *self, nq_assignment assignment,
                                  double effort)
{
    if (stop_requested(&run->stop))
        return NQ_CANCELLED;
    assignment.stop = &run->stop;
    assignment.progress = &self->progress;
    atomic_store_explicit(&self->effort, effort, memory_order_relaxed);
    nq_finished done = {.unit = assignment.unit, .effort = effort};
    nq_status status = sum_count_part(run->sum, self->scratch, assignment, &done.value);
    atomic_store_explicit(&self->progress, 0, memory_order_relaxed);
    if (status != NQ_OK)
        return status;
    nq_meter_sample_clock(run->meter);
    if (run->state->keeps_units) { /* the clock is a system call, and units can be brief */
        double cpu_clock = thread_cpu_seconds();
        done.cpu_seconds = cpu_clock - self->cpu_clock;
        self->cpu_clock = cpu_clock;
    }
    bool whole = assignment.part_count == 1 || nq_parts_add(&run->parts, &done);
    return whole ? nq_state_record(run->state, &done) : NQ_OK;
}

static nq_status count_span(runner *run, worker *self, nq_span span)
{
    uint64_t unit = span.first_unit;
    for (uint64_t index = span.first_batch; unit < span.end_unit; index++) {
        nq_batch batch = sum_batch(run->sum, index);
        double unit_effort = (double)batch.effort / batch.unit_count;
        for (; unit < span.end_unit && unit < batch.first_unit + batch.unit_count; unit++) {
            nq_assignment whole = {.unit = unit, .part_count = 1};
            nq_status status = count_assignment(run, self, whole, unit_effort);
            if (status != NQ_OK)
                return status;
        }
    }
    return NQ_OK;
}

static nq_status count_spans(runner *run, worker *self)
{
    nq_span span;
    nq_status status = NQ_OK;
    while (status == NQ_OK && claim(run, &span)) {
        double start = wall_seconds();
        status = count_span(run, self, span);
        self->busy_seconds += wall_seconds() - start;
    }
    return status;
}

static nq_status count_parts(runner *run, worker *self)
{
    nq_assignment part = {0};
    double effort;
    nq_status status = NQ_OK;
    while (status == NQ_OK && nq_parts_claim(&run->parts, &part, &effort)) {
        double start = wall_seconds();
        status = count_assignment(run, self, part, effort);
        self->busy_seconds += wall_seconds() - start;
    }
    return status;
}

static nq_status drain_queue(void *context, int index, void *scratch)
{
    runner *run = context;
    worker *self = &run->workers[index];
    self->scratch = scratch;
    self->cpu_clock = thread_cpu_seconds();
    return (run->parts.per_unit > 1 ? count_parts : count_spans)(run, self);
}

static void halt_workers(void *context)
{
    runner *run = context;
    run->stop = true;
}

static nq_status tick(runner *run, nq_error *error)
{
    return run->hooks->tick ? run->hooks->tick(run->hooks->context, error) : NQ_OK;
}

/* Work moves from a worker to the parts and on to the totals. Reading them in the opposite order
 * may miss some for a moment, but counts none twice. */
static void measure_effort_begun(runner *run)
{
    double effort = nq_state_totals(run->state).effort;
    effort += nq_parts_effort_added(&run->parts);
    for (int i = 0; i < run->worker_count; i++) {
        double own = run->workers[i].effort;
        effort += own * run->workers[i].progress;
    }
    run->state->effort_begun = fmax(run->state->effort_begun, effort);
}

static nq_status measure_and_tick(void *context, nq_error *error)
{
    measure_effort_begun(context);
    return tick(context, error);
}

static nq_status prepare_workers(runner *run, nq_error *error)
{
    if (run->worker_count == 0)
        return NQ_OK;
    size_t table_bytes = run->worker_count * sizeof(worker);
    run->workers = aligned_alloc(_Alignof(worker), table_bytes);
    if (!run->workers)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    memset(run->workers, 0, table_bytes);
    return NQ_OK;
}

static nq_status explain_failure(nq_status status, nq_error *error)
{
    if (status == NQ_ERROR_CHECK)
        return NQ_FAIL(error, status,
                       "self-check failed: part of a work unit differs from a plain recount; "
                       "suspect the memory, the CPU or the compiler");
    return NQ_FAIL(error, status, "cannot finish a work unit: %s", nq_status_message(status));
}

static double idle_share(const runner *run, int threads, double seconds)
{
    double busy_seconds = 0;
    for (int i = 0; i < run->worker_count; i++)
        busy_seconds += run->workers[i].busy_seconds;
    return fmax(1 - busy_seconds / (threads * seconds), 0);
}

static nq_status drive_workers(runner *run, const nq_team_spec *team, nq_run_report *report,
                               nq_error *error)
{
    nq_driver driver = {.work = drain_queue,
                        .halt = halt_workers,
                        .tick = measure_and_tick,
                        .context = run,
                        .tick_seconds = run->hooks->tick_seconds,
                        .spare_threads = team->threads - run->worker_count,
                        .scratch_bytes = run->sum->scratch_bytes,
                        .huge_pages =
                            run->state->total_effort > HUGE_PAGE_EFFORT * run->worker_count};
    double start = wall_seconds();
    nq_status status = nq_drive(&driver, team, run->state->monitor, error);
    if (!driver.report.threads)
        return status;
    measure_effort_begun(run);
    *report = (nq_run_report){.team = driver.report,
                              .idle_share =
                                  idle_share(run, driver.report.threads, wall_seconds() - start)};
    return driver.failure != NQ_OK ? explain_failure(driver.failure, error) : status;
}

nq_status nq_run_units(nq_run_state *state, const nq_team_spec *team, const nq_run_hooks *hooks,
                       nq_run_report *report, nq_error *error)
{
    static const nq_run_hooks no_hooks = {.tick_seconds = NQ_MONITOR_SECONDS};
    const nq_sum *sum = state->queue.sum;
    runner run = {.sum = sum,
                  .state = state,
                  .hooks = hooks ? hooks : &no_hooks,
                  .meter = state->monitor->options->meter,
                  .worker_count = nq_useful_workers(sum, team->threads)};
    nq_status status =
        nq_parts_open(&run.parts, sum, nq_parts_per_unit(sum, team->threads), claim, &run);
    status = status == NQ_OK ? tick(&run, error) : fail_plainly(error, status);
    if (status == NQ_OK)
        status = nq_monitor_check(state->monitor, error);
    if (status == NQ_OK)
        status = prepare_workers(&run, error);
    if (status == NQ_OK)
        status = drive_workers(&run, team, report, error);
    free(run.workers);
    nq_parts_close(&run.parts);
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
