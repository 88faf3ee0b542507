/* The one loop that reports progress and heeds the cancel flag and the time limit. It runs on the
 * thread that called the library, while other threads do the work. */
#ifndef NQ_SCHEDULE_MONITOR_H
#define NQ_SCHEDULE_MONITOR_H

#include "nqueens.h"

/* The time between reports, and so the longest that a step should wait. */
#define NQ_MONITOR_SECONDS 0.1

/* Says how far the work has come, `seconds` after the monitor's start. */
typedef nq_progress nq_measure(void *context, double seconds);

typedef struct nq_monitor {
    const nq_options *options; /* for the cancel flag and the progress callback */
    double start_seconds;      /* by wall_seconds */
    double time_limit;         /* 0 if there is none */
    double reported_seconds;   /* since the start */
    nq_measure *measure;       /* NULL while the work is being set up */
    void *measure_context;
} nq_monitor;

/* Starts the clock. The options must outlive the monitor. */
nq_monitor nq_monitor_start(const nq_options *options, double time_limit);

void nq_monitor_measure_by(nq_monitor *monitor, nq_measure *measure, void *context);

double nq_monitor_seconds(const nq_monitor *monitor);

/* Calls the progress callback, if that is due. */
void nq_monitor_report(nq_monitor *monitor);

/* Reports likewise. Then gives NQ_CANCELLED or NQ_INCOMPLETE if the work is to stop. */
nq_status nq_monitor_check(nq_monitor *monitor, nq_error *error);

/* Waits briefly for the work, and does the calling thread's part of it. */
typedef nq_status nq_step(void *context, bool *done, nq_error *error);

/* Steps and checks alternately, until a step is done or either gives any status but NQ_OK.
 * Stopping the workers is then up to the caller. */
nq_status nq_monitor_loop(nq_monitor *monitor, nq_step *step, void *context, nq_error *error);

/* For work that ends when its time is up, and for work that goes on at its pace so far. */
nq_progress nq_progress_by_time(double seconds, double budget_seconds, uint64_t units_done);
nq_progress nq_progress_by_work(double seconds, double fraction, uint64_t units_done);

#endif
