/* Seeded samples of units. */
#ifndef NQ_COUNT_SAMPLE_H
#define NQ_COUNT_SAMPLE_H

#include "sum/ranges.h"

/* The index-th of the numbers below `count`, in a seeded order. */
uint64_t nq_shuffled(uint64_t index, uint64_t count, uint64_t seed);

/* Keeps at most `count` of the units. With the same seed, a larger sample includes a smaller. */
nq_status nq_keep_sample(nq_ranges *units, uint64_t count, uint64_t seed, nq_error *error);

#endif
