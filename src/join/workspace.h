/* How a worker's scratch memory is divided. Nothing else is allocated while counting. */
#ifndef NQ_JOIN_WORKSPACE_H
#define NQ_JOIN_WORKSPACE_H

#include "join/kernel/kernels.h"
#include "join/lists/cache.h"
#include "join/strategy.h"
#include "join/twins.h"

/* Crowded colours have small tables and long lists, so the division follows the unit's tables. */
typedef struct nq_workspace {
    int table_side;        /* that it is divided for; 0 at first */
    bool has_pairs;        /* whether tables are filled in pairs, so that each colour has two */
    nq_table tables[2][2]; /* by colour */
    uint16_t *chunk_entries;
    uint8_t *counters;
    nq_twin_arrays twin_arrays;
    nq_lookup *lookup;
    nq_probe_buffers probe_buffers;
    nq_lane_buffers lane_buffers;
    nq_arena stack; /* in the lane buffer that a finished list leaves free */
    nq_list_cache lane_cache, probe_cache;
} nq_workspace;

/* The part of a budget that tables of this side, and all else of a fixed size, take. Lists have
 * the rest. */
size_t nq_workspace_fixed_bytes(const nq_ranking *ranking, const nq_join_tuning *tuning,
                                int table_side);

/* The workspace in a worker's scratch memory, which has the tuning's budget. `table_side` is the
 * most column sets that a quarter may have. If that differs from the last call's, the caches are
 * emptied. */
nq_workspace *nq_workspace_in(void *scratch, const nq_ranking *ranking,
                              const nq_join_tuning *tuning, int table_side);

#endif
