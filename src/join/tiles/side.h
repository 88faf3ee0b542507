/* One colour of a tile: its entries for each profile, at the present turn of the columns. */
#ifndef NQ_JOIN_TILES_SIDE_H
#define NQ_JOIN_TILES_SIDE_H

#include "join/star/growth.h"
#include "join/tables/progress.h"
#include "join/tiles/rows.h"
#include "join/tiles/sweep.h"

/* Columns are sets of the board's lines here, before any turn. */
typedef struct nq_side {
    nq_star_join join;
    nq_rehearsal *rehearsal;
    nq_sweep sweep;
    const nq_colour_rows *rows;
    size_t window_entries;

    int lane_set_count, pair_count;
    uint32_t lane_sets[MAX_STAR_SETS], base, pairs[MAX_STAR_SETS];
    uint32_t wanted_steps[MAX_STAR_SETS][MAX_STAR_SETS]; /* by lane set and pair */

    /* A strip holds all the windows of one profile. A lane set has one for each pair, and another
     * for each time that a pair's column wraps round before the lane set is grown again. */
    uint16_t *strips;
    size_t strip_entries;
    int strips_per_lane_set;
    bool shares_strips; /* among the lane sets, as each is used only until the next is grown */
    int grown_until[MAX_STAR_SETS];
    uint8_t strip_of[MAX_STAR_SETS][MAX_STAR_SETS][NQ_MAX_SIZE]; /* by lane set, pair and step */
} nq_side;

/* Call it once the fields above `strips` are set. The room must hold a strip for each profile. */
void nq_side_start(nq_side *side, uint16_t *strips, size_t room);

/* Grows a lane set, unless its strips already serve this step. Steps come in order, up to `end`. */
nq_status nq_side_reach(nq_side *side, int lane_set, int step, int end);

static inline uint16_t *strip_at(const nq_side *side, int lane_set, int index)
{
    const int first = side->shares_strips ? 0 : lane_set * side->strips_per_lane_set;
    return side->strips + (size_t)(first + index) * side->strip_entries;
}

/* The entries of a wanted profile at one turn of the rows. */
static inline uint16_t *window_of(const nq_side *side, int lane_set, int pair, int step, int turn)
{
    return strip_at(side, lane_set, side->strip_of[lane_set][pair][step]) +
           side->rows->window_of_turn[turn] * side->window_entries;
}

#endif
