/* Adds up a sum: a team drains the queue while the caller watches over it. */
#ifndef NQ_SCHEDULE_RUNNER_H
#define NQ_SCHEDULE_RUNNER_H

#include "platform/team.h"
#include "schedule/state.h"

typedef struct nq_run_report {
    nq_u128 total;
    nq_team_report team;
    double idle_share; /* of the workers' time, the part spent outside units */
} nq_run_report;

/* The memory that the workers' scratch may grow to. */
nq_u128 nq_run_memory(const nq_sum *sum, int threads);

/* Takes the cancel flag and the progress callback from `options`. */
nq_status nq_run_sum(const nq_sum *sum, const nq_team_spec *team, const nq_options *options,
                     nq_run_report *report, nq_error *error);

typedef struct nq_run_hooks {
    /* Runs on the caller's thread, before the start and then at intervals. Any status but NQ_OK
     * stops the workers, and is the run's. */
    nq_status (*tick)(void *context, nq_error *error);
    double tick_seconds;
    /* If set, the workers claim here and not from the ledger. It may block until a tick fails. */
    bool (*claim)(void *context, nq_span *span);
    void *context;
} nq_run_hooks;

/* Counts units of the ledger's sum until there is none to claim. Other processes may share the
 * work, so the total is left in the ledger. */
nq_status nq_run_units(nq_run_state *ledger, const nq_team_spec *team, const nq_run_hooks *hooks,
                       nq_run_report *report, nq_error *error);

#endif
