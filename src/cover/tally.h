/* A cover sum that also notes where the queens of its solutions stand. */
#ifndef NQ_COVER_TALLY_H
#define NQ_COVER_TALLY_H

#include "cover/cover.h"

typedef struct nq_square_tally {
    _Atomic uint64_t solutions[NQ_MAX_SIZE][NQ_MAX_SIZE]; /* by row and column */
} nq_square_tally;

/* Counting a unit adds its solutions to the tally, so each unit must be counted only once. */
nq_status nq_tally_open(const nq_problem *problem, const nq_cover_kernels *kernels,
                        nq_square_tally *tally, nq_sum **sum);

#endif
