/* The join engine: counts each colour's placements apart, and multiplies. See docs/methods.md. */
#ifndef NQ_JOIN_JOIN_H
#define NQ_JOIN_JOIN_H

#include "board/problem.h"
#include "sum/sum.h"

/* join/1, for any board. */

typedef struct nq_join_kernels nq_join_kernels;

const nq_join_kernels *nq_join_kernels_for(nq_kernel kernel);

nq_status nq_join_open(const nq_problem *problem, const nq_join_kernels *kernels, nq_caches caches,
                       nq_sum **sum);

/* For checking kernels on a small board: it takes both ways of matching, at every depth. Only large
 * boards have wide lanes and full counters, and there the spot checks stand in. */
nq_status nq_join_open_for_check(const nq_problem *problem, const nq_join_kernels *kernels,
                                 nq_sum **sum);

/* join/2, for the empty board. The largest take a second or two to open, so `cancel` is heeded,
 * unless it is NULL. */

typedef struct nq_star_kernels nq_star_kernels;

const nq_star_kernels *nq_star_kernels_for(nq_kernel kernel);

nq_status nq_star_join_open(int size, const nq_star_kernels *kernels, nq_caches caches,
                            const nq_cancel *cancel, nq_sum **sum);

/* For checking kernels on a small board, with the looking ahead that only crowded colours get. */
nq_status nq_star_join_open_for_check(int size, const nq_star_kernels *kernels, nq_sum **sum);

/* Whether it is the faster of the two on an empty board of that size, whatever the kernel. */
bool nq_star_join_suits(const nq_problem *problem);

/* The rough nanoseconds of a whole count on one thread, for a board with closed squares. The units'
 * efforts will not do for that, since they ignore which squares are open. */
double nq_join_forecast(const nq_problem *problem);

#endif
