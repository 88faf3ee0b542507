/* Fills one colour's table: its placements on given rows, by their even and odd columns. */
#ifndef NQ_JOIN_COLOUR_H
#define NQ_JOIN_COLOUR_H

#include "join/units/units.h"
#include "join/workspace.h"

enum { STRATEGY_COUNT = 4 };
extern const nq_strategy nq_every_strategy[STRATEGY_COUNT];

/* What changes the engine's speed and never its results. Tests set these to reach every path. */
typedef struct nq_join_tuning {
    size_t budget_bytes;
    size_t probes_per_pass;
    const nq_strategy *strategies; /* taken in turn, band by band; NULL to choose for each colour */
    size_t strategy_count;
    bool longest_codes; /* from four queens in a quarter on, not only from ten */
} nq_join_tuning;

typedef struct nq_join_sum {
    nq_sum sum;
    nq_problem problem;
    nq_units units;
    const nq_join_kernels *kernels;
    nq_join_tuning tuning;
    nq_workspace_sizes sizes;
} nq_join_sum;

nq_status nq_join_open_tuned(const nq_problem *problem, const nq_join_kernels *kernels,
                             nq_join_tuning tuning, nq_sum **sum);

/* The key's rows are sliced: on even columns for WHITE, and on odd ones for BLACK. After an odd
 * number of turns those squares have really changed colour, which mirroring the board undoes. */
typedef struct nq_colour {
    int colour;
    uint32_t sliced_rows, probing_rows; /* as rows of the whole board */
    const nq_selection *white_columns;  /* by parity */
} nq_colour;

/* Fills work->tables[colour]. NQ_ERROR_MEMORY if one column set's placements exceed the budget. */
nq_status nq_colour_tabulate(const nq_join_sum *join, nq_workspace *work, const nq_colour *colour,
                             const nq_stop_flag *stop);

#endif
