/* Counts the units of join/2, a tile at a time. tile.c has the design. */
#ifndef NQ_JOIN_TILES_TILES_H
#define NQ_JOIN_TILES_TILES_H

#include "join/star/growth.h"
#include "join/units/join2/units.h"

typedef struct nq_tiles_sum {
    nq_sum sum;
    nq_star_units units;
    const nq_star_kernels *kernels;
    nq_join_tuning tuning;
} nq_tiles_sum;

nq_status nq_tiles_open(int size, const nq_star_kernels *kernels, nq_join_tuning tuning,
                        const nq_cancel *cancel, nq_sum **sum);

/* Each of the unit's quarters must have two queens or more. */
nq_status nq_count_tiles(const nq_tiles_sum *join, const nq_star_unit *unit, void *scratch,
                         const nq_assignment *assignment, nq_u128 *value);

#endif
