/* Counts the units of join/1: the product of the two colours' tables, for each turn of the rows. */
#ifndef NQ_JOIN_TURNS_TURNS_H
#define NQ_JOIN_TURNS_TURNS_H

#include "join/prefix/fill.h"
#include "join/turns/twins.h"
#include "join/units/join1/units.h"

typedef struct nq_turns_sum {
    nq_sum sum;
    nq_problem problem;
    nq_units units;
    nq_twins twins[2]; /* by parity; only on an empty board of even size */
    const nq_join_kernels *kernels;
    nq_join_tuning tuning;
} nq_turns_sum;

/* NQ_ERROR_MEMORY if the tables alone would exceed the budget. */
nq_status nq_turns_open(const nq_problem *problem, const nq_join_kernels *kernels,
                        nq_join_tuning tuning, nq_sum **sum);

/* What a unit needs when white has this many queens in even rows. */
nq_workspace_shape nq_turns_shape(const nq_units *units, int key_size);

nq_status nq_count_turns(const nq_turns_sum *join, void *scratch, const nq_assignment *assignment,
                         nq_u128 *value);

/* One turn of a unit, with its tables. A turn leaves each queen in its column, so after an odd
 * number of turns the queens stand on the other colour. Mirroring left to right would restore it
 * and keep every grade, so the weighted sum is the same. */
typedef struct nq_row_turn {
    nq_prefix_join join;
    const nq_ranking *ranking;
    const nq_selection *white_sets; /* by parity */
    nq_set_range places[2];         /* by parity: those to count; a part has only some even sets */
    uint32_t rows[2][2];            /* by colour, and by the parity of the queens' columns */
    const nq_table *tables[2];      /* by colour */
} nq_row_turn;

static inline uint32_t colour_rows(const nq_row_turn *turn, int colour)
{
    return turn->rows[colour][EVEN] | turn->rows[colour][ODD];
}

/* These three are meaningless once the unit is asked to stop. */

/* The sum of the products of facing entries, each with its weight under symmetry. */
nq_u128 nq_multiply_tables(const nq_row_turn *turn);

/* Adds the same, times `weight`, to an entry for each set of even columns. */
void nq_multiply_into_pieces(const nq_row_turn *turn, int weight, nq_u128 *pieces);

/* One entry of a colour's table, by plain backtracking. */
uint64_t nq_recount_entry(const nq_row_turn *turn, int colour, int odd_place, int even_place);

/* Large sizes have no published count to catch a fault, so this holds entries that the seed picks
 * against plain backtracking. NQ_ERROR_CHECK if one differs. `table_count` is how many tables the
 * unit fills, of both colours. */
nq_status nq_spot_check(const nq_row_turn *turn, int table_count, uint64_t seed);

#endif
