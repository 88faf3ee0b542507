/* Looks after a run from the caller's thread: progress, cancellation and the time limit. */
#ifndef NQ_SCHEDULE_MONITOR_H
#define NQ_SCHEDULE_MONITOR_H

#include "schedule/state.h"

#define NQ_MONITOR_SECONDS 0.1

typedef struct nq_monitor {
    const nq_options *options; /* for the cancel flag and the progress callback */
    nq_run_state *ledger;
    double start_seconds; /* by wall_seconds */
    double deadline;      /* likewise; 0 if there is none */

    /* What earlier runs did of the same work. Progress goes on from there. */
    uint64_t earlier_units;
    double earlier_cost, earlier_seconds;

    double reported_seconds;
} nq_monitor;

/* The deadline for a limit that starts now. A limit of 0 is none. */
double nq_deadline_after(double seconds);

/* For work that ends when its time is up, and for work that goes on at its pace so far. */
nq_progress nq_progress_by_time(double seconds, double budget_seconds, uint64_t units_done);
nq_progress nq_progress_by_work(double seconds, double fraction, uint64_t units_done);

/* Reports progress if that is due. Gives NQ_CANCELLED or NQ_INCOMPLETE if the run is to stop.
 * `context` is the nq_monitor. */
nq_status nq_watch_tick(void *context, nq_error *error);

#endif
