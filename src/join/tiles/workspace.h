/* A worker's memory for join/2. No two buffers overlap.
 *
 *     | this struct | router | routes | lanes, bucket, queues, table | strips of each colour |
 *                   '--- for a key ---'-------- for a growth --------'------ for a tile -----'
 */
#ifndef NQ_JOIN_TILES_WORKSPACE_H
#define NQ_JOIN_TILES_WORKSPACE_H

#include "join/tiles/rows.h"
#include "join/tiles/tiles.h"

typedef struct nq_tile_workspace {
    nq_carver carver;
    nq_router router;
    nq_arena routes;
    nq_growth_memory growth_memory;
    uint16_t *strips[2]; /* by colour */
    size_t strip_room;   /* the entries of each */

    bool has_rows;
    uint32_t key; /* that they are of */
    nq_key_rows rows;
    double fertility[2]; /* by colour */
} nq_tile_workspace;

size_t nq_tile_workspace_bytes(const nq_tiles_sum *join);

/* Gives the workspace the rows of the unit's key. Fails only for want of memory. Leave it after a
 * failure too. */
nq_status nq_tile_workspace_enter(nq_tile_workspace *work, const nq_tiles_sum *join,
                                  const nq_star_unit *unit);

void nq_tile_workspace_leave(const nq_tile_workspace *work);

#endif
