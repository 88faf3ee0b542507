/* A sweep goes through the turns of the rows, or those of the columns.
 *
 * Seen from the queens, a turn moves only one line: the last one jumps to the front. So a line
 * keeps its position from turn to turn until it wraps round, and a colour that has no queen in that
 * line does not change. A sweep starts just after a line wraps that would part two growths anyway.
 */
#ifndef NQ_JOIN_TILES_SWEEP_H
#define NQ_JOIN_TILES_SWEEP_H

#include "join/units/join2/units.h"

/* Its steps count from 0. */
typedef struct nq_sweep {
    int size, steps;
    int first_turn; /* from 1 - size to 0 */
} nq_sweep;

static inline nq_sweep sweep_from(uint32_t lines, int size)
{
    const int steps = turn_count(size);
    return (nq_sweep){size, steps, steps > 1 && lines ? -lowest_bit(lines) : 0};
}

static inline int turn_at(nq_sweep sweep, int step)
{
    const int turn = sweep.first_turn + step;
    return turn < 0 ? turn + sweep.size : turn;
}

/* A set of turns, as a set of steps. */
static inline uint32_t steps_of(nq_sweep sweep, uint32_t turns)
{
    return turned(turns, -sweep.first_turn, sweep.size);
}

/* The position of the board's first line. It is positive, and even at turn 0. */
static inline int edge_at(nq_sweep sweep, int step)
{
    return 2 * NQ_MAX_SIZE - sweep.first_turn - step;
}

/* A line's position has the line's own parity. */
static inline int position_at(nq_sweep sweep, int step, int line)
{
    const int on_board = line + turn_at(sweep, step);
    return edge_at(sweep, step) + (on_board < sweep.size ? on_board : on_board - sweep.size);
}

/* The first step after this one at which one of the lines wraps round, or else `end`. */
static inline int next_wrap(nq_sweep sweep, int step, int end, uint32_t lines)
{
    while (++step < end && !has_bit(turned(lines, turn_at(sweep, step), sweep.size), 0))
        ;
    return step;
}

#endif
