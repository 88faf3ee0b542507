/* The solutions of the empty board that a rotation maps to themselves. With the total, they give
 * the number of distinct solutions. */
#ifndef NQ_SEARCH_SYMMETRIC_H
#define NQ_SEARCH_SYMMETRIC_H

#include "search/lister.h"

/* The value is the number of such turns in a full circle. */
typedef enum nq_turn { NQ_HALF_TURN = 2, NQ_QUARTER_TURN = 4 } nq_turn;

static inline nq_turn turn_of(nq_kind kind)
{
    return kind == NQ_KIND_HALF_TURN ? NQ_HALF_TURN : NQ_QUARTER_TURN;
}

/* The half-turn solutions include the quarter-turn ones. Sizes 0 and 1 have one of each. */
nq_status nq_symmetric_open(int size, nq_turn turn, nq_sum **sum);

/* Fixes the images under the turn of every queen that the problem fixes. If the size has no such
 * solutions, it closes a row. */
void nq_fix_orbits(nq_problem *problem, nq_turn turn);

/* As nq_lister_list, for the problem's solutions that the turn leaves unchanged. */
void nq_symmetric_list(const nq_problem *problem, nq_turn turn, const nq_stop_flag *stop,
                       nq_solution_sink *sink, void *context);

#endif
