/* From the two colours' tables to a number of solutions. */
#ifndef NQ_JOIN_MULTIPLY_H
#define NQ_JOIN_MULTIPLY_H

#include "join/state.h"

/* The sum of the products of facing entries, each with its weight under symmetry. Both arrays are
 * by colour. Meaningless once the unit is asked to stop. */
nq_u128 nq_multiply_tables(const nq_unit_state *unit, const nq_colour colours[2],
                           const nq_table *const tables[2]);

/* One entry of a colour's table, by plain backtracking. Meaningless once asked to stop. */
uint64_t nq_recount_entry(const nq_unit_state *unit, const nq_colour *colour, int odd_place,
                          int even_place);

#endif
