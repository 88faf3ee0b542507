/* The one place that starts a team: it maps the workers' scratch, monitors them from the caller's
 * thread, and stops them all at the first failure. */
#ifndef NQ_SCHEDULE_DRIVER_H
#define NQ_SCHEDULE_DRIVER_H

#include <stdatomic.h>

#include "platform/team.h"
#include "schedule/monitor.h"

typedef struct nq_driver {
    /* A worker's whole life. Any status but NQ_OK halts the others. */
    nq_status (*work)(void *context, int worker, void *scratch);
    /* Makes every worker return soon. Any thread may call it, and more than once. */
    void (*halt)(void *context);
    /* May be NULL. Called on the caller's thread while the workers run; any status but NQ_OK halts
     * them. */
    nq_status (*tick)(void *context, nq_error *error);
    void *context;
    double tick_seconds; /* NQ_MONITOR_SECONDS if 0 */
    double deadline;     /* by wall_seconds, when the workers are halted; 0 if there is none */
    int spare_threads;   /* the last of the team, which get neither scratch nor work */
    size_t scratch_bytes;
    bool huge_pages; /* if the scratch can fill one */

    /* What came of it, once the team is finished. */
    nq_team_report report;
    _Atomic nq_status failure; /* the first of a worker; NQ_CANCELLED is none */

    /* The driver's own. */
    nq_team *team;   /* NULL unless it is running */
    nq_meter *meter; /* the monitor's, or NULL */
    int workers;
    void **scratch;
} nq_driver;

/* Runs the team until all its workers have returned, or the deadline, a tick or the monitor ends
 * it. A worker's failure is left in `failure`, for the caller to put into words. */
nq_status nq_drive(nq_driver *driver, const nq_team_spec *team, nq_monitor *monitor,
                   nq_error *error);

/* The two ends of nq_drive, for a team that outlives the call that starts it. After a failure to
 * start, no work has been done. Finishing halts the workers, and does nothing if none run. */
nq_status nq_driver_start(nq_driver *driver, const nq_team_spec *team, nq_error *error);
void nq_driver_finish(nq_driver *driver);

#endif
