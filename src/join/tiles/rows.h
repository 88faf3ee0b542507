/* What all the tiles of a key share: the growths that the turns of its rows take, and their routes.
 */
#ifndef NQ_JOIN_TILES_ROWS_H
#define NQ_JOIN_TILES_ROWS_H

#include "join/star/route.h"
#include "join/units/join2/units.h"

/* The turns that one growth serves. Its lanes' row i has position 2i, and its open row i has 2i
 * + 1. */
typedef struct nq_row_run {
    uint32_t lane_rows;
    const nq_route *route;
    int first_window, end_window; /* of the colour's */
} nq_row_run;

typedef struct nq_colour_rows {
    nq_row_run runs[NQ_MAX_SIZE];
    int run_count, window_count;
    uint8_t window_of_turn[NQ_MAX_SIZE];
    const uint16_t *targets[NQ_MAX_SIZE]; /* by window, and by entry of a window */
    nq_route routes[MAX_WINDOWS];         /* by the windows that they span, less 1 */
} nq_colour_rows;

/* A window has an entry for each set of white odd rows, as it was before any turn. So the two
 * colours' windows face each other. Each of its two parts fills whole cache lines:
 *
 *     | sets above the key's grade | 0 0 | sets that tie with it | 0 0 0 |
 */
typedef struct nq_key_rows {
    uint32_t turns; /* that are counted */
    size_t first_tie, window_entries;
    nq_colour_rows colours[2];
} nq_key_rows;

static inline size_t whole_lines(size_t entries)
{
    return (entries + LINE_ENTRIES - 1) / LINE_ENTRIES * LINE_ENTRIES;
}

static inline size_t entry_of_place(const nq_key_rows *rows, const nq_selection *sets, int place)
{
    return place < sets->untied ? (size_t)place : rows->first_tie + (size_t)(place - sets->untied);
}

/* False if the arena has no room. */
bool nq_key_rows_make(const nq_star_unit *unit, int size, nq_router *router, nq_arena arena,
                      nq_key_rows *rows);

#endif
