/* Sorts the rows of several runs into groups that did the same work in the same way, and holds each
 * against the first of its group. */
#ifndef NQ_CLI_COMPARE_COMPARISON_H
#define NQ_CLI_COMPARE_COMPARISON_H

#include "output/record.h"
#include "reports/causes.h"

/* A run's intervals all hold together with this chance. */
enum { CONFIDENCE_PERCENT = 95 };

/* Above 1 is faster. The interval is NAN if there are too few runs to give one. */
typedef struct speed_ratio {
    double value, low, high;
} speed_ratio;

typedef struct group_member {
    const bench_run *run;
    const bench_row *row;
    speed_ratio ratio;     /* exactly 1, with no interval, for the first of a group */
    speed_factors factors; /* of the ratio; NAN for the first */
} group_member;

typedef struct row_group {
    const char *title; /* such as "N = 17, engine join, 1 thread" */
    int work;          /* the same in groups that differ only in threads */
    bool all_threads;  /* its members may differ in their number */
    int count;
    group_member *members; /* in the order of the runs, with at most one from each */
} row_group;

typedef struct comparison {
    const run_list *list;
    unsigned key_settings; /* rows pair up only if they agree in these */
    int count;
    row_group *groups;
} comparison;

/* `rounds` is NULL unless the list was pooled from it. */
comparison compare_runs(const run_list *list, const run_list *rounds);
void release_comparison(comparison *self);

/* The groups alone, without ratios. */
comparison group_rows(const run_list *list, unsigned key_settings);

/* The members of one group that have one origin, oldest first. */
typedef struct row_series {
    const row_group *group;
    const group_member *members;
    int count;
} row_series;

typedef struct series_list {
    int count;
    row_series *items; /* the caller frees it */
} series_list;

/* Reorders each group's members, so it is for groups without ratios. */
series_list split_by_origin(comparison *self);

/* ratio.c. `risk` is the chance that the interval misses the true ratio. */

/* The ratio of the medians, with Welch's interval from the two spreads. */
speed_ratio ratio_of_rows(const bench_row *base, const bench_row *row, double risk);

/* From the logarithm of the ratio in each round: the Hodges-Lehmann estimate, with the exact
 * interval of Wilcoxon's signed-rank test. */
speed_ratio ratio_of_rounds(const double *log_ratios, int rounds, double risk);

/* "faster", "slower" or "unclear"; "" without an interval. */
const char *verdict_on(speed_ratio ratio);

/* rounds.c, for --paired: each file is a history of rounds, which the files took in turns. */

/* Adds one run for each file, whose rows summarise its rounds. Notes the cause if the files' rounds
 * do not match. */
exit_status pool_rounds(const run_list *rounds, run_list *pooled);

/* The members are from the pooled runs. */
speed_ratio paired_ratio(const run_list *rounds, const group_member *base, const group_member *own,
                         double risk);

/* selection.c. Both note the cause of a failure, and leave each file at least one run. */

/* Keeps this many runs of each host in each file. */
exit_status keep_newest_runs(run_list *list, int most);

/* Puts each row's CPU time in place of its wall time, and drops the rows that have none. */
exit_status use_cpu_times(run_list *list);

/* Refuses, with a note, to compare scores of different work. */
exit_status check_signatures(const run_list *list);

/* STATUS_ANSWER_IS_NO if a row has become significantly slower, and by more than `percent`. In a
 * history each host is held against its own past. Among single runs, the last is held against the
 * first. Notes the reason for any status but STATUS_DONE. */
exit_status judge_runs(const comparison *self, double percent);

/* Which runs people are shown, by their place in the list. That is all, unless it is a long history
 * and `may_shorten` is set. The caller frees the array. */
bool *choose_shown_runs(const comparison *self, bool may_shorten);

/* For people, on standard output. A summary stands for the runs that are not shown. */
void print_comparison(const comparison *self, const bool *shown);

/* JSON is one object with `runs` and `rows`. In CSV, each row also has the fields of its run. */
exit_status write_comparison(record_writer *writer, const comparison *self);

#endif
