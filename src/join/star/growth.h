/* Fills one colour's table by the star join. */
#ifndef NQ_JOIN_STAR_GROWTH_H
#define NQ_JOIN_STAR_GROWTH_H

#include "join/star/passes.h"
#include "join/star/route.h"
#include "join/tuning/tuning.h"
#include "sum/sum.h"

/* A worker's memory for growing. */
typedef struct nq_growth_memory {
    nq_states lanes, bucket, pool;
    uint32_t *listing;
    uint16_t *entries;
} nq_growth_memory;

nq_growth_memory nq_growth_memory_carve(nq_carver *carver, const nq_star_tuning *tuning,
                                        size_t most_targets);

/* The squares of a table. Its lanes stand on one quarter, and its base and pairs on the other. */
typedef struct nq_star_table {
    uint32_t lane_rows;
    nq_column lane_columns[MAX_QUEENS]; /* the first is the most central, here and in the base */
    const nq_route *route;
    nq_column base[MAX_QUEENS];
    int base_count;
    const nq_passes *passes;
} nq_star_table;

typedef struct nq_star_join {
    const nq_star_kernels *kernels;
    const nq_join_tuning *tuning;
    const nq_growth_memory *memory;
    const nq_stop_flag *stop;
    /* How many states a lane has lately made in each bucket. It sizes the batches, and starts at 0.
     */
    double *fertility;
} nq_star_join;

/* The table has a row for each of the route's targets, and lasts until the next call. */
nq_status nq_grow_table(const nq_star_join *join, const nq_star_table *wanted, nq_table *table);

#endif
