/* Plain backtracking over one colour: the reference that the join kernels are held against. */
#ifndef NQ_JOIN_RECOUNT_H
#define NQ_JOIN_RECOUNT_H

#include "join/units/units.h"

nq_status nq_join_recount_unit(const nq_problem *problem, const nq_units *units, uint64_t index,
                               const nq_stop_flag *stop, nq_u128 *value);

/* The placements on exactly these rows and columns, on white squares or on black ones.
 * Meaningless once `stop` is set. */
uint64_t nq_join_recount_colour(const nq_problem *problem, bool white, uint32_t rows,
                                uint32_t columns, const nq_stop_flag *stop);

#endif
