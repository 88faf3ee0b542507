/* One row of a benchmark, whether it was just measured or read from a report. A single timed run is
 * a row too, with one repetition.
 *
 * To add a field, give it a member here and a line in row.c's table, and measure it in
 * bench/study.c. The text, the CSV, the JSON and their readers follow from the table. */
#ifndef NQ_CLI_REPORTS_ROW_H
#define NQ_CLI_REPORTS_ROW_H

#include "output/text.h"
#include "reports/arrays.h"

enum { SETTING_COUNT = 4 };

/* "engine", "kernel", "runtime" and "pin". A set of settings has a bit for each, in this order. */
extern const char *const setting_names[SETTING_COUNT];

/* What was asked for. Rows pair up by this, and not by what `auto` came to on each machine. Reports
 * keep it in the row's name. */
typedef struct row_request {
    const char *workload; /* "" for a whole count */
    int size;             /* -1 for a workload */
    const char *settings[SETTING_COUNT];
    int threads;
} row_request;

/* The other members are the fields that docs/benchmarking.md describes. One that is empty is "" or
 * NAN, so counts and flags are doubles too. */
typedef struct bench_row {
    row_request asked;
    const char *name, *engine, *kernel, *runtime, *pin;
    double n, pinned, threads;
    double cores, siblings, numa_nodes, packages;
    double repetitions, median_seconds, min_seconds, spread, speedup, efficiency, idle_share;
    double nodes_per_second, solutions_per_second, projected_q28_seconds;
    double cpu_seconds, cpu_spread, peak_memory_bytes, huge_pages;
    double clock_hz, instructions_per_cycle, cache_misses, joules;
    double lost_to_idle, lost_to_clock, lost_to_cycles;
    double seconds, right_counts; /* of a burn-in */
    const char *date, *host, *cpu, *version, *compiler, *signature, *build_type;
    const char *label, *commit, *warnings, *governor, *boost, *smt;
    double default_threads;
} bench_row;

/* Stands between the warnings of a row. */
#define WARNING_SEPARATOR "; "

typedef enum field_type { FIELD_TEXT, FIELD_FLAG, FIELD_COUNT, FIELD_REAL } field_type;

/* Where a field appears. */
enum {
    IN_TIMED_CSV = 1,
    IN_BURN_IN_CSV = 2,
    IN_EVERY_ENTRY = 4, /* of a JSON report */
    IN_EACH_RUN = 8,    /* the entry of a timed run has it, and its row has their median */
    IN_SUMMARY = 16,    /* the median entry, or that of a burn-in */
    IN_USAGE = 32,      /* what a run used, which the records of `compare` pass on */
};

typedef struct row_field {
    const char *name; /* NULL ends the table */
    size_t offset;
    field_type type;
    unsigned places;
    const char *context_key; /* if a JSON report has it once for all its rows */
    double least, most;      /* a report is refused for a value outside these, if they differ */
    const char *heading;     /* if the text has a column for it */
    const char *(*show)(double value);
    bool needs_sensor; /* the text leaves its column out on a machine that has none */
} row_field;

extern const row_field row_fields[];

/* A member of a row, as an lvalue. */
#define NUMBER_IN(row, field) (*(double *)((char *)(row) + (field)->offset))
#define TEXT_IN(row, field) (*(const char **)((char *)(row) + (field)->offset))

/* Every field is empty. */
bench_row blank_row(void);

/* A new object with the fields that appear in any of these places. Empty ones are null. */
json_t *row_record(const bench_row *row, unsigned places);

/* Likewise, with those of a JSON report's context. */
json_t *context_record(const bench_row *row);

/* Of the member at this offset, over the rows in which it is not empty. */
statistics statistics_over(const bench_row *rows, int count, size_t offset);

/* The row that these timed runs make. */
bench_row summary_of(const bench_row *runs, int count);

/* Changes the median time, and the score and the projection with it. */
void set_time(bench_row *row, double seconds);

static inline bool is_score(const bench_row *row)
{
    return row->asked.size < 0;
}

/* For people, in score_unit. NAN for a whole count. */
double score_of(const bench_row *row);
const char *score_unit(const bench_row *row);

/* Only ratios of this mean anything. A score's work grows with its threads. */
static inline double speed_of(const bench_row *row)
{
    return is_score(row) ? score_of(row) : 1 / row->median_seconds;
}

/* Such as "2 threads", as asked for. */
const char *threads_text(const bench_row *row);

/* Such as "kernel avx2, pin none". */
const char *describe_settings(const bench_row *row, unsigned settings);

#endif
