/* What to measure: a list of values on each axis. Every combination is a row. */
#ifndef NQ_CLI_BENCH_SWEEP_H
#define NQ_CLI_BENCH_SWEEP_H

#include "bench/placement.h"
#include "options/values.h"

/* Rows run in this order, with the last axis changing fastest. */
typedef enum axis {
    AXIS_SIZE,
    AXIS_ENGINE,
    AXIS_KERNEL,
    AXIS_RUNTIME,
    AXIS_PIN,
    AXIS_THREADS,
    AXIS_COUNT,
} axis;

enum { MAX_AXIS_VALUES = 512 };

/* No value comes twice, and numbers rise. */
typedef struct axis_values {
    int count;
    int values[MAX_AXIS_VALUES];
} axis_values;

typedef enum sweep_kind {
    SWEEP_SCORE,  /* a fixed workload */
    SWEEP_COUNTS, /* whole counts */
    SWEEP_BURN_IN,
} sweep_kind;

/* Starts zeroed. */
typedef struct sweep_spec {
    axis_values axes[AXIS_COUNT];
    bool follows_topology;     /* --threads sweep */
    bool sizes_follow_machine; /* --size auto */
    bool runs_workload;        /* and not whole counts; --workload or sweep_resolve sets it */
    nq_workload_id workload;
    int repeats;
    bool skips_warm_up;
    double duration;
    sweep_kind kind; /* set by sweep_resolve */
} sweep_spec;

/* One value on each axis. */
typedef struct combination {
    int on[AXIS_COUNT];
} combination;

/* A value that the axis has already is ignored. Notes the cause before it returns false. */
bool sweep_add_value(sweep_spec *sweep, axis which, int value);

/* Fills in the defaults. Notes the cause before it returns false. */
bool sweep_resolve(sweep_spec *sweep, const nq_machine *machine, const cpu_orders *orders);

int sweep_rows(const sweep_spec *sweep);
combination sweep_combination(const sweep_spec *sweep, int row);

static inline bool sweep_varies(const sweep_spec *sweep, axis which)
{
    return sweep->axes[which].count > 1;
}

static inline const nq_workload *sweep_workload(const sweep_spec *sweep)
{
    return nq_find_workload(sweep->workload);
}

const char *axis_name(axis which);

/* The names of the axis's choices, or NULL on an axis of numbers. */
choice_names *axis_words(axis which);

/* The word for a choice, or NULL on an axis of numbers. */
const char *axis_word(axis which, int value);

nq_request combination_request(combination chosen);
nq_options combination_options(combination chosen, const nq_options *common);

#endif
