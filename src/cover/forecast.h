/* Estimates of a cover search, from a sample of its tree. */
#ifndef NQ_COVER_FORECAST_H
#define NQ_COVER_FORECAST_H

#include "cover/cover.h"

typedef struct nq_forecast {
    nq_u128 cost; /* in nanoseconds on one thread; at least 1 */
    /* A sample can die out on a board with billions of solutions. This is then the number of nodes
     * that one survivor would have stood for. */
    nq_u128 solutions;
} nq_forecast;

enum { NQ_TIGHTEST_LINE = -1 };

/* For a search that starts by filling `first_row`, or NQ_TIGHTEST_LINE as the engine does. Takes
 * about 0.1 ms, and is the same with every kernel and on every machine. Checkpoints depend on it.
 */
nq_forecast nq_cover_forecast(const nq_problem *problem, const nq_cover_kernels *kernels,
                              int first_row);

#endif
