/* Runs of `nqueens bench`, for comparing and plotting. A JSON report holds one run, and a CSV
 * history any number. */
#ifndef NQ_CLI_REPORTS_RUNS_H
#define NQ_CLI_REPORTS_RUNS_H

#include "output/exit_status.h"
#include "reports/row.h"

/* Its rows agree in their date, origin and build. */
typedef struct bench_run {
    const char *file;
    int file_number;             /* among the operands */
    int serial;                  /* in the order of reading */
    double time;                 /* the date in seconds since 1970; NAN if unknown */
    const char *origin;          /* the host, and the label if there is one */
    int fast_cores, cores, cpus; /* of the machine; 0 if unknown */
    json_t *warnings;            /* an array of strings */
    int row_count;
    bench_row *rows;
} bench_run;

/* Starts zeroed. */
typedef struct run_list {
    int count;
    bench_run *runs;
    bool has_cpu_times; /* in place of the rows' wall times */
} run_list;

/* NOLINTBEGIN(bugprone-macro-parentheses): `run` and `row` are names to declare */
#define FOR_EACH_ROW(run, row, list)                                                               \
    for (const bench_run *run = (list)->runs; run < (list)->runs + (list)->count; run++)           \
        for (const bench_row *row = run->rows; row && row < run->rows + run->row_count; row++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Adds the runs of a report or a history of any release, oldest first. There is at least one, and
 * each has a row. "-" is standard input. Notes the cause of a failure. */
exit_status read_runs(const char *path, int file_number, run_list *list);

/* Returns a run without rows, which moves when another is added. */
bench_run *add_run(run_list *list, const char *file, int file_number);
void add_row(bench_run *run, const bench_row *row);
void add_warning(bench_run *run, const char *text); /* unless it has it already */
void add_warnings(bench_run *run, json_t *warnings, bool complete);
void release_run(bench_run *run);
void release_runs(run_list *list);

/* For qsort. Runs without a date come first, and those of one date stay as they were read. */
int compare_dates(const void *first, const void *second);

/* Refuses runs whose order is in doubt. `flag` is the option that depends on it. */
exit_status check_dates(const run_list *list, const char *flag);

/* Such as "alpha (SMT off)". */
const char *origin_text(const char *host, const char *label);

/* From 1, as people are shown it. */
static inline int run_number(const run_list *list, const bench_run *run)
{
    return (int)(run - list->runs) + 1;
}

/* Without its folder. */
const char *file_name(const bench_run *run);

/* To the minute, in UTC; or as the report has it, if that is no date. */
const char *short_date(const bench_run *run);

/* The set of settings in which these runs' rows differ. */
unsigned varied_settings(const bench_run *runs, int count);

/* Of the run's rows that differ from this one only in threads, that with the fewest (`direction`
 * is -1) or the most (1). */
const bench_row *end_of_sweep(const bench_run *run, const bench_row *row, int direction);

#endif
