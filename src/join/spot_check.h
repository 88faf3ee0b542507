/* Large sizes have no published count to catch a fault, so units recount a few of their entries. */
#ifndef NQ_JOIN_SPOT_CHECK_H
#define NQ_JOIN_SPOT_CHECK_H

#include "join/state.h"

/* Holds entries that the seed picks against plain backtracking. NQ_ERROR_CHECK if one differs.
 * `table_count` is how many tables the unit fills, of both colours. */
nq_status nq_spot_check(const nq_unit_state *unit, const nq_colour colours[2],
                        const nq_table *const tables[2], int table_count, uint64_t seed);

#endif
