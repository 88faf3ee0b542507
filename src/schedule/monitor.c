#include "schedule/monitor.h"

#include <inttypes.h>
#include <math.h>

#include "base/clock.h"
#include "base/error.h"

nq_monitor nq_monitor_start(const nq_options *options, double time_limit)
{
    return (nq_monitor){
        .options = options, .start_seconds = wall_seconds(), .time_limit = time_limit};
}

void nq_monitor_measure_by(nq_monitor *monitor, nq_measure *measure, void *context)
{
    monitor->measure = measure;
    monitor->measure_context = context;
}

double nq_monitor_seconds(const nq_monitor *monitor)
{
    return wall_seconds() - monitor->start_seconds;
}

void nq_monitor_report(nq_monitor *monitor)
{
    const nq_options *options = monitor->options;
    if (!options->on_progress || !monitor->measure)
        return;
    double seconds = nq_monitor_seconds(monitor);
    if (seconds < monitor->reported_seconds + NQ_MONITOR_SECONDS)
        return;
    monitor->reported_seconds = seconds;
    nq_progress progress = monitor->measure(monitor->measure_context, seconds);
    options->on_progress(&progress, options->progress_context);
}

static nq_status out_of_time(const nq_monitor *monitor, nq_error *error)
{
    if (!monitor->measure)
        return NQ_FAIL(error, NQ_INCOMPLETE, "the time limit came during the set-up");
    nq_progress progress = monitor->measure(monitor->measure_context, nq_monitor_seconds(monitor));
    return NQ_FAIL(error, NQ_INCOMPLETE,
                   "the time limit came with %" PRIu64 " of %" PRIu64 " unit%s done",
                   progress.units_done, progress.units_total, plural(progress.units_total));
}

nq_status nq_monitor_check(nq_monitor *monitor, nq_error *error)
{
    nq_monitor_report(monitor);
    if (nq_cancel_requested(monitor->options->cancel))
        return fail_plainly(error, NQ_CANCELLED);
    if (monitor->time_limit > 0 && nq_monitor_seconds(monitor) >= monitor->time_limit)
        return out_of_time(monitor, error);
    return NQ_OK;
}

nq_status nq_monitor_loop(nq_monitor *monitor, nq_step *step, void *context, nq_error *error)
{
    nq_status status = NQ_OK;
    for (bool done = false; status == NQ_OK && !done;) {
        status = step(context, &done, error);
        if (status == NQ_OK && !done)
            status = nq_monitor_check(monitor, error);
    }
    return status;
}

nq_progress nq_progress_by_time(double seconds, double budget_seconds, uint64_t units_done)
{
    return (nq_progress){.fraction = fmin(seconds / budget_seconds, 1),
                         .seconds = seconds,
                         .seconds_left = fmax(budget_seconds - seconds, 0),
                         .units_done = units_done};
}

nq_progress nq_progress_by_work(double seconds, double fraction, uint64_t units_done)
{
    fraction = fmin(fraction, 1);
    return (nq_progress){.fraction = fraction,
                         .seconds = seconds,
                         .seconds_left = fraction > 0 ? seconds * (1 - fraction) / fraction : -1,
                         .units_done = units_done};
}
