/* How long the join engine takes on a board with closed squares. Its own costs will not do for
 * that: checkpoints have frozen them, and they ignore which squares are open. */
#ifndef NQ_JOIN_FORECAST_H
#define NQ_JOIN_FORECAST_H

#include "board/problem.h"

/* The rough nanoseconds of the whole count on one thread. */
double nq_join_forecast(const nq_problem *problem);

#endif
