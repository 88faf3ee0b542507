/* Adds up a sum: a team drains the queue while the caller's thread monitors it. */
#ifndef NQ_SCHEDULE_RUNNER_H
#define NQ_SCHEDULE_RUNNER_H

#include "platform/team.h"
#include "schedule/state.h"

typedef struct nq_run_report {
    nq_u128 total;
    nq_team_report team;
    double idle_share; /* of the workers' time, the part spent outside units */
} nq_run_report;

/* Threads beyond the number of units, or of their parts, get no scratch and no work. */
int nq_useful_workers(const nq_sum *sum, int threads);

/* The memory that the workers' scratch may grow to. */
nq_u128 nq_run_memory(const nq_sum *sum, int threads);

/* Counts every unit, and gives their total. */
nq_status nq_run_sum(const nq_sum *sum, const nq_team_spec *team, nq_monitor *monitor,
                     nq_run_report *report, nq_error *error);

/* How a checkpoint or a cluster takes part in a run. Either function may be NULL. */
typedef struct nq_run_hooks {
    /* Called on the caller's thread, before the start and then at intervals. Any status but NQ_OK
     * stops the workers, and is the run's. */
    nq_status (*tick)(void *context, nq_error *error);
    double tick_seconds;
    /* The workers claim here, and not from the run's queue. It may block until a tick fails, so the
     * run's monitor must then have neither a cancel flag nor a time limit. */
    bool (*claim)(void *context, nq_span *span);
    void *context;
} nq_run_hooks;

/* Counts units until there is none to claim. Other processes may share the work, so the total is
 * left in the run's state. `hooks` may be NULL. */
nq_status nq_run_units(nq_run_state *state, const nq_team_spec *team, const nq_run_hooks *hooks,
                       nq_run_report *report, nq_error *error);

#endif
