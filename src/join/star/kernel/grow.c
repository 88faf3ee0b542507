/* Adds the base's queens to a batch of lanes, in one sweep over the route's buckets.
 *
 * A bucket is made just before it is used, so it stays in the first-level cache. It takes a parcel
 * from the queue of each of its rows, and leaves a parcel in the queue of each row that may come
 * next: its states that have that row's square free.
 *
 *     queue of row 1    | 2 | s s | 0 | 3 | s s s |
 *                             |
 *     bucket {1, 4}        [ s s  t t t  0 0 0 ]  --->  queues of rows 0, 2, 3, 5...
 *                                   |
 *     queue of row 4         | 3 | t t t | 1 | t |
 */
#include <assert.h>

#include "join/star/kernel/queues.h"
#include "simd/packing.h"
#include "simd/transpose.h"

typedef struct square {
    vec_u32 rising, falling;
} square;

/* A word in memory fills a vector faster than one in a register does. */
ALWAYS_INLINE square square_at(nq_column column, size_t row)
{
#define CROSSING_BIT(diagonal) (UINT32_C(1) << (diagonal) % 32)
    static const uint32_t bits[] = {TABLE_64(CROSSING_BIT, 0)};
    return (square){in_every_lane(bits[column.rising % 32 + row]),
                    in_every_lane(bits[column.falling % 32 + row])};
}

/* Tells whether a column has a free square in some rows. */
typedef struct outlook {
    lane_rotation align; /* lays each square's falling diagonal over its rising one */
    vec_u32 squares;     /* their rising diagonals */
} outlook;

ALWAYS_INLINE outlook outlook_on(nq_column column, uint32_t rows)
{
    const uint32_t by = column.rising % 32;
    return (outlook){rotation_by(column.falling - column.rising),
                     in_every_lane(rows << by | rows >> (32 - by) % 32)};
}

/* The queues are too many, and used too fitfully, for the CPU to foresee. */
enum { READ_AHEAD = 192, WRITE_AHEAD = 48 };

ALWAYS_INLINE void prefetch_state(nq_states queued, size_t place)
{
    __builtin_prefetch(queued.rising + place);
    __builtin_prefetch(queued.falling + place);
}

/* Both of these place the queen in a parcel's states, append them, and return how many they were.
 */

ALWAYS_INLINE size_t append_all(nq_states parcel, square queen, nq_states to)
{
    size_t i = 0;
    do {
#pragma GCC unroll 2
        for (int twice = 0; twice < 2; twice++, i += U32_LANES) {
            prefetch_state(parcel, i + READ_AHEAD);
            store_lanes(to.rising + i, load_lanes(parcel.rising + i) ^ queen.rising);
            store_lanes(to.falling + i, load_lanes(parcel.falling + i) ^ queen.falling);
        }
    } while (i < parcel.count);
    return parcel.count;
}

ALWAYS_INLINE size_t append_hopeful(nq_states parcel, square queen, const outlook *outlooks,
                                    int outlook_count, nq_states to)
{
    size_t i = 0, kept = 0;
    vec_i32 left = (int32_t)parcel.count - lane_indices();
    do {
        prefetch_state(parcel, i + READ_AHEAD);
        vec_u32 rising = load_lanes(parcel.rising + i) ^ queen.rising;
        vec_u32 falling = load_lanes(parcel.falling + i) ^ queen.falling;
        lane_set hopeful = positive_lanes(left);
#pragma GCC unroll 4
        for (const outlook *on = outlooks; on < outlooks + outlook_count; on++)
            hopeful = overlapping(hopeful, rising & on->squares, rotate_right(falling, on->align));
        packing move = packing_of(hopeful);
        push_lanes(to.rising + kept, move, rising);
        push_lanes(to.falling + kept, move, falling);
        kept += move.count;
        left -= U32_LANES;
    } while ((i += U32_LANES) < parcel.count);
    return kept;
}

enum { NO_ROOM = -1 };

/* Further columns are seldom the only ones to be closed. */
enum { MOST_OUTLOOKS = 2 };

/* Fills the bucket from the queues, and returns its length. */
ALWAYS_INLINE ptrdiff_t gather(const nq_growth *growth, row_queues *queues, nq_bucket bucket,
                               int depth, int outlook_count)
{
    outlook outlooks[MOST_OUTLOOKS];
#pragma GCC unroll 4
    for (int i = 0; i < outlook_count; i++)
        outlooks[i] = outlook_on(growth->base[depth + i], bucket.next_rows);
    const nq_column column = growth->base[depth - 1];
    const nq_states room = growth->bucket;
    const ptrdiff_t to_falling = queues->to_falling;
    size_t count = 0;
    for (uint32_t rows = bucket.rows; rows;) {
        const size_t row = (unsigned)lowest_bit(rows);
        queue *from = &queues->of_row[row];
        nq_states parcel = queued_at(from->head + 1, to_falling, *from->head);
        /* A parcel that goes on seems too long, so one test finds both rare cases. */
        if (__builtin_expect(count + parcel.count <= room.count, 1)) {
            move_head(from, parcel.rising + parcel.count);
            rows &= rows - 1;
        } else {
            parcel.count &= ~PARCEL_GOES_ON;
            if (count + parcel.count > room.count)
                return NO_ROOM;
            follow_parcel(queues, from);
        }
        const square queen = square_at(column, row);
        const nq_states to = states_from(room, count, 0);
        count += outlook_count ? append_hopeful(parcel, queen, outlooks, outlook_count, to)
                               : append_all(parcel, queen, to);
    }
    return (ptrdiff_t)count;
}

static ptrdiff_t gather_bucket(const nq_growth *growth, row_queues *queues, nq_bucket bucket,
                               int depth)
{
    if (!growth->looks_ahead || depth == growth->base_count)
        return gather(growth, queues, bucket, depth, 0);
    return depth + 1 == growth->base_count ? gather(growth, queues, bucket, depth, 1)
                                           : gather(growth, queues, bucket, depth, MOST_OUTLOOKS);
}

/* Up to BLOCK_STATES states of a bucket. Where bytes can be packed, 32 are pushed at a time, and
 * bit j of choices[layer][row] says that the layer's state j leaves that row's square free. */
typedef struct block {
    nq_states states;
    nq_column column;
#if defined(NQ_ISA_AVX512_BYTES)
    _Alignas(64) word_ring choices[BLOCK_STATES / LAYER_STATES];
#endif
} block;

ALWAYS_INLINE void start_block(block *self, nq_states states, nq_column column)
{
    self->states = states;
    self->column = column;
#if defined(NQ_ISA_AVX512_BYTES)
    const lane_rotation rising = rotation_by(column.rising), falling = rotation_by(column.falling);
    for (size_t first = 0; first < states.count; first += LAYER_STATES) {
        vec_u32 free[LAYER_STATES / U32_LANES];
#pragma GCC unroll 2
        for (size_t i = 0; i < LAYER_STATES; i += U32_LANES)
            free[i / U32_LANES] = rotate_right(load_lanes(states.rising + first + i), rising) &
                                  rotate_right(load_lanes(states.falling + first + i), falling);
        transpose_words((const uint32_t *)free, false, &self->choices[first / LAYER_STATES]);
    }
#endif
}

/* Pushes the states that leave the row's square free, and returns how many they were. The queen is
 * placed later, when there are fewer of them. Only a long parcel gains by prefetching. */
ALWAYS_INLINE size_t push_parcel(const block *from, size_t row, bool is_long, nq_states to)
{
    const nq_states states = from->states;
    size_t kept = 0;
#if defined(NQ_ISA_AVX512_BYTES)
    const uint32_t *choice = *from->choices + row;
    for (size_t first = 0; first < states.count; first += LAYER_STATES, choice += RING_WORDS) {
        const wide_packing move = packing_of_32(*choice);
        push_of_32(to.rising + kept, move, states.rising + first, 0);
        push_of_32(to.falling + kept, move, states.falling + first, 0);
        if (__builtin_expect(move.count > U32_LANES, 0)) {
            push_of_32(to.rising + kept, move, states.rising + first, 1);
            push_of_32(to.falling + kept, move, states.falling + first, 1);
        }
        kept += move.count;
        if (is_long)
            prefetch_state(to, kept + WRITE_AHEAD);
    }
#else
    const square queen = square_at(from->column, row);
    for (size_t first = 0; first < states.count; first += LAYER_STATES) {
#pragma GCC unroll 8
        for (size_t i = 0; i < LAYER_STATES; i += U32_LANES) {
            vec_u32 rising = load_lanes(states.rising + first + i);
            vec_u32 falling = load_lanes(states.falling + first + i);
            packing move = packing_of(with_both_bits(rising, queen.rising, falling, queen.falling));
            push_lanes(to.rising + kept, move, rising);
            push_lanes(to.falling + kept, move, falling);
            kept += move.count;
        }
        if (is_long)
            prefetch_state(to, kept + WRITE_AHEAD);
    }
#endif
    return kept;
}

/* Adds a block to a parcel in the queue of each row. A bucket's first block opens the parcels, and
 * notes in `lengths` where their lengths are. */
ALWAYS_INLINE bool scatter_block(const nq_growth *growth, row_queues *queues, nq_states states,
                                 nq_bucket bucket, bool is_first, uint32_t **lengths)
{
    const ptrdiff_t to_falling = queues->to_falling;
    block next;
    start_block(&next, states, growth->base[count_bits(bucket.rows)]);
    for (uint32_t rows = bucket.next_rows; rows; rows &= rows - 1) {
        const size_t row = (unsigned)lowest_bit(rows);
        queue *to = &queues->of_row[row];
        uint32_t *length = is_first ? to->tail : lengths[row];
        uint32_t *start = to->tail + is_first, so_far = is_first ? 0 : *length;
        if (__builtin_expect(start + states.count > to->tail_page_end, 0)) {
            if (!(length = carry_over(queues, to, length, so_far)))
                return false;
            start = length + 1;
            so_far = 0;
        }
        const size_t added =
            push_parcel(&next, row, lengths != NULL, queued_at(start, to_falling, 0));
        *length = so_far + (uint32_t)added;
        if (lengths)
            lengths[row] = length;
        to->tail = start + added;
    }
    return true;
}

/* Small buckets get code of their own, with no loops over layers whose ends must be guessed. */
static __attribute__((noinline)) bool scatter(const nq_growth *growth, row_queues *queues,
                                              nq_states states, nq_bucket bucket)
{
    enum { TWO_LAYERS = 2 * LAYER_STATES };
    const size_t layers = (states.count + LAYER_STATES - 1) / LAYER_STATES;
    if (layers == 1)
        return scatter_block(growth, queues, states_from(states, 0, LAYER_STATES), bucket, true,
                             NULL);
    if (layers == 2)
        return scatter_block(growth, queues, states_from(states, 0, TWO_LAYERS), bucket, true,
                             NULL);
    uint32_t *lengths[MAX_OPEN_ROWS];
    size_t first = 0;
    do {
        const size_t left = states.count - first;
        const nq_states next =
            states_from(states, first, left < BLOCK_STATES ? left : BLOCK_STATES);
        if (first ? !scatter_block(growth, queues, next, bucket, false, lengths)
                  : !scatter_block(growth, queues, next, bucket, true, lengths))
            return false;
    } while ((first += BLOCK_STATES) < states.count);
    return true;
}

size_t nq_star_grow(const nq_growth *growth, nq_states lanes)
{
    assert(lanes.count && lanes.count <= growth->bucket.count && growth->bucket.count <= INT32_MAX);
    assert(growth->page_states >= FEWEST_PAGE_STATES && growth->pool.count <= INT32_MAX);
    const nq_route *route = growth->route;
    const nq_fork *forks = route->forks;
    row_queues queues;
    if (!open_queues(&queues, growth))
        return 0;
    nq_states states = growth->bucket;
    size_t made = 0;
    for (const nq_bucket *at = route->buckets; at < route->buckets + route->bucket_count; at++) {
        const int depth = count_bits(at->rows);
        const ptrdiff_t count = depth ? gather_bucket(growth, &queues, *at, depth)
                                      : (ptrdiff_t)append_all(lanes, (square){0}, states);
        if (count == NO_ROOM)
            return 0;
        made += states.count = (size_t)count;
        for (size_t i = 0; i < LAYER_STATES; i += U32_LANES)
            store_lanes(states.rising + states.count + i, (vec_u32){0});

        if (depth < growth->base_count) {
            if (!scatter(growth, &queues, states, *at))
                return 0;
        } else {
            nq_star_finish(&growth->finishing, states, *at, forks);
            forks += at->fork_count;
        }
    }
    return made;
}
