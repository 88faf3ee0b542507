#include "schedule/monitor.h"

#include <inttypes.h>
#include <math.h>

#include "base/clock.h"
#include "base/error.h"

double nq_deadline_after(double seconds)
{
    return seconds > 0 ? wall_seconds() + seconds : 0;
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

/* The time left follows this run's pace, as earlier ones may have had other machines. */
static nq_progress measure_progress(const nq_monitor *watch, double seconds)
{
    nq_run_totals done = nq_state_totals(watch->ledger);
    double total_cost = watch->ledger->total_cost;
    return (nq_progress){
        .fraction = fmin((watch->earlier_cost + done.cost) / (watch->earlier_cost + total_cost), 1),
        .seconds = watch->earlier_seconds + seconds,
        .seconds_left = done.cost > 0 ? seconds * fmax(total_cost / done.cost - 1, 0) : -1,
        .units_done = watch->earlier_units + done.units,
        .units_total = watch->earlier_units + watch->ledger->queue.sum->unit_count,
    };
}

nq_status nq_watch_tick(void *context, nq_error *error)
{
    nq_monitor *watch = context;
    const nq_options *options = watch->options;
    double now = wall_seconds();
    nq_progress progress = measure_progress(watch, now - watch->start_seconds);
    if (options->on_progress &&
        now - watch->start_seconds >= watch->reported_seconds + NQ_MONITOR_SECONDS) {
        watch->reported_seconds = now - watch->start_seconds;
        options->on_progress(&progress, options->progress_context);
    }
    if (nq_cancel_requested(options->cancel))
        return fail_plainly(error, NQ_CANCELLED);
    if (watch->deadline > 0 && now >= watch->deadline)
        return NQ_FAIL(error, NQ_INCOMPLETE,
                       "the time limit came with %" PRIu64 " of %" PRIu64 " unit%s done",
                       progress.units_done, progress.units_total, plural(progress.units_total));
    return NQ_OK;
}
