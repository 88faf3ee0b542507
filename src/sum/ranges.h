/* Sets of units. Workers finish long stretches of units, so even a vast set has few ranges. */
#ifndef NQ_SUM_RANGES_H
#define NQ_SUM_RANGES_H

#include "nqueens.h"

typedef struct nq_range {
    uint64_t first, end;
} nq_range;

/* Starts zeroed. Its ranges are in order, and neither empty nor touching. */
typedef struct nq_ranges {
    nq_range *items;
    size_t count, capacity;
} nq_ranges;

void nq_ranges_free(nq_ranges *set);

/* These fail only for want of memory. */

/* `first` may not lie before the start of the last range. */
nq_status nq_ranges_append(nq_ranges *set, uint64_t first, uint64_t end);
nq_status nq_ranges_add(nq_ranges *set, const nq_ranges *other);
nq_status nq_ranges_remove(nq_ranges *set, const nq_ranges *other);

uint64_t nq_ranges_size(const nq_ranges *set);
bool nq_ranges_cover(const nq_ranges *set, uint64_t first, uint64_t end);

#endif
