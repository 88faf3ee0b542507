/* A sweep on one machine: its rows, their timed runs, and what follows from those. */
#ifndef NQ_CLI_BENCH_STUDY_H
#define NQ_CLI_BENCH_STUDY_H

#include "bench/sweep.h"
#include "process/computing.h"
#include "reports/score.h"
#include "reports/statistics.h"

typedef struct study_row {
    combination asked;
    int runs;
    nq_result *results; /* all verified */

    /* The rest holds once the row is measured, if it has a run. */
    statistics wall, cpu; /* seconds */
    double idle_share;
    double speedup, efficiency; /* against the row that differs only in having fewest threads */
} study_row;

typedef struct study {
    sweep_spec sweep;
    nq_machine machine;
    cpu_orders cpus;
    compute_settings compute;
    int row_count;
    study_row *rows;
} study;

/* The sweep must be resolved. */
void study_begin(study *self);
void study_release(study *self);

/* Interleaves the runs of these rows, so that a drift in the machine's speed touches all alike.
 * Rows that differ only in threads must be passed together. After a failure or a signal, each row
 * keeps the runs that it has. */
exit_status study_measure(study *self, study_row *rows, int count);

const score_kind *study_score_kind(const study *self);

/* Nodes or solutions a second, for a run of the workload that took this long. */
double row_score(const study *self, const study_row *row, double seconds);

/* The time that the row's threads would take to count N = 28. NAN if the row cannot tell. */
double projected_q28_seconds(const study *self, const study_row *row);

/* All zero if the system was free to move the workers. */
placement row_placement(const study *self, const study_row *row);

#endif
