/* The join engine's sum, and what a worker knows while it counts one unit. */
#ifndef NQ_JOIN_STATE_H
#define NQ_JOIN_STATE_H

#include "join/strategy.h"
#include "join/units/units.h"
#include "join/workspace.h"

typedef struct nq_join_sum {
    nq_sum sum;
    nq_problem problem;
    nq_units units;
    const nq_join_kernels *kernels;
    nq_join_tuning tuning;
} nq_join_sum;

/* These two are in join.c. NQ_ERROR_MEMORY if the tables alone would exceed the budget. */
nq_status nq_join_open_tuned(const nq_problem *problem, const nq_join_kernels *kernels,
                             nq_join_tuning tuning, nq_sum **sum);

/* The most column sets that a quarter has, when white has this many queens in even rows. */
int nq_table_side(const nq_units *units, int key_size);

/* The parity of a column. */
enum { EVEN, ODD };

/* A rehearsal takes one stage in every `period`, and leaves nonsense in the tables. A stage is a
 * chunk of a table, the copying of a table's twins, or a product. */
typedef struct nq_rehearsal {
    uint32_t period, stages_passed;
} nq_rehearsal;

typedef struct nq_unit_state {
    const nq_join_sum *join;
    nq_workspace *work;
    const nq_stop_flag *stop;
    const nq_selection *white_sets; /* by parity */
    nq_set_range places[2];         /* by parity: those to count; a part has only some even sets */
    nq_rehearsal *rehearsal;        /* NULL in a count */
} nq_unit_state;

static inline bool takes_next_stage(const nq_unit_state *unit)
{
    return !unit->rehearsal || ++unit->rehearsal->stages_passed % unit->rehearsal->period == 0;
}

static inline bool is_part(const nq_unit_state *unit)
{
    return range_length(unit->places[EVEN]) < unit->white_sets[EVEN].count;
}

/* Where one colour's queens stand. A turn leaves each queen in its column, so after an odd number
 * of turns the queens stand on the other colour. Mirroring left to right would restore it and keep
 * every rank, so the weighted sum is the same. */
typedef struct nq_colour {
    int colour;
    uint32_t rows[2]; /* of the whole board, by the parity of their queens' columns */
} nq_colour;

static inline uint32_t colour_rows(const nq_colour *colour)
{
    return colour->rows[EVEN] | colour->rows[ODD];
}

#endif
