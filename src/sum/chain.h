/* Several sums as one. The units and batches of each follow those of the one before. */
#ifndef NQ_SUM_CHAIN_H
#define NQ_SUM_CHAIN_H

#include "sum/sum.h"

typedef struct nq_term {
    nq_sum *sum;
    unsigned weight; /* multiplies each of its units */
} nq_term;

/* With NQ_OK the chain owns the terms' sums. Its definition spells them out, as in
 * "1*join/1+1*half-turn/1+2*quarter-turn/1". */
nq_status nq_chain_open(const nq_term *terms, size_t count, nq_sum **sum);

/* Closes those sums that are not NULL. */
void nq_terms_close(const nq_term *terms, size_t count);

#endif
