/* How long the join engine takes on a board with closed squares. Its own costs will not do for
 * that: checkpoints have frozen them, and they ignore which squares are open. */
#ifndef NQ_JOB_JOIN_COST_H
#define NQ_JOB_JOIN_COST_H

#include "board/problem.h"

/* The rough nanoseconds of the whole count on one thread. */
double nq_join_cost(const nq_problem *problem);

#endif
