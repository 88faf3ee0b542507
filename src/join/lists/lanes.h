/* Lanes: placements of the laned quarter, which the kernels test many at a time. */
#ifndef NQ_JOIN_LISTS_LANES_H
#define NQ_JOIN_LISTS_LANES_H

#include <stddef.h>
#include <stdint.h>

/* Kernels read and write whole blocks, up to this many words past the last lane. */
enum { LANE_SLACK = 2048 };

/* The lanes that share a column set. It begins where the one before it ends, and is not empty. */
typedef struct nq_group {
    uint32_t end;
    uint32_t set; /* its place, counted from the first of the chunk */
} nq_group;

typedef struct nq_lanes {
    uint64_t *diagonals; /* a word for each lane; see quarter.h */
    size_t count;
    nq_group *groups; /* by rising set */
    int group_count;
} nq_lanes;

#endif
