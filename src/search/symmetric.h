/* The solutions of the empty board that a rotation maps to themselves. With the total, they give
 * the number of distinct solutions. */
#ifndef NQ_SEARCH_SYMMETRIC_H
#define NQ_SEARCH_SYMMETRIC_H

#include "sum/sum.h"

/* The value is the number of such turns in a full circle. */
typedef enum nq_turn { NQ_HALF_TURN = 2, NQ_QUARTER_TURN = 4 } nq_turn;

/* The half-turn solutions include the quarter-turn ones. Sizes 0 and 1 have one of each. */
nq_status nq_symmetric_open(int size, nq_turn turn, nq_sum **sum);

#endif
