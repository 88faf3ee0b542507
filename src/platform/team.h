/* Runs one function on a team of pinned workers, by pthreads or OpenMP.
 *
 * The caller is never one of the workers. So its affinity stays as it was, and it is free to report
 * progress, write output or stop the team, however long a worker's step takes.
 */
#ifndef NQ_PLATFORM_TEAM_H
#define NQ_PLATFORM_TEAM_H

#include "nqueens.h"
#include "platform/topology.h"

typedef struct nq_team_spec {
    int threads;
    nq_runtime runtime;
    nq_pin pin;
    const nq_topology *topology; /* NULL leaves the workers unpinned */
} nq_team_spec;

/* Workers count from 0. OpenMP may start fewer than were asked for, but always worker 0. */
typedef void nq_team_work(void *context, int worker);

typedef struct nq_team_report {
    int threads; /* that really ran */
    bool pinned;
    double cpu_seconds;
} nq_team_report;

typedef struct nq_team nq_team;

/* On failure `work` has not been called, and there is no team to finish. */
nq_status nq_team_start(const nq_team_spec *spec, nq_team_work *work, void *context, nq_team **team,
                        nq_error *error);

/* Waits at most this long. Returns whether every worker has returned. */
bool nq_team_wait(nq_team *team, double seconds);

/* Waits for every worker, and frees the team. */
nq_team_report nq_team_finish(nq_team *team);

#endif
