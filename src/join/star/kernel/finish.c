/* Counts the last two queens for a whole star, without placing them.
 *
 * A layer of 32 states is sliced into a word for each diagonal, with a bit for each state. The AND
 * of two such words is the states that leave a square free. For each row, two vectors pick those
 * words for a pass's pairs of columns:
 *
 *                  pair 0      pair 1      pair 2
 *     firsts     | (r, c0)   | (r, c0)   | (r, c1)   | ...
 *     seconds    | (r, c1)   | (r, c2)   | (r, c2)   | ...
 *
 * Two rows r and s then complete the states in firsts(r) & seconds(s), and in seconds(r) &
 * firsts(s). A lane's bits in those two are one entry's gain.
 */
#include <string.h>

#include "join/star/kernel/kernels.h"
#include "simd/bit_sums.h"
#include "simd/transpose.h"

/* The most that are finished together. A bit_sum holds their products. */
enum { MAX_LAYERS = BIT_SUM_STEPS };

enum { MAX_FOLDS = U32_LANES / FEWEST_PASS_PAIRS };

/* Slicing and folding both round the layers up to as many as four. */
enum { SLICED_LAYERS = (MAX_LAYERS + 3) / 4 * 4 };
_Static_assert((int)TRANSPOSED_BLOCKS *LAYER_STATES <= (int)STATE_SLACK, "slicing reads too far");

/* The falling diagonals are in reverse, so that both kinds count up along a row. */
typedef struct slices {
    _Alignas(64) word_ring rising[SLICED_LAYERS], falling[SLICED_LAYERS];
} slices;

typedef struct picks {
    vec_u32 firsts, seconds;
} picks;

/* Each row that is picked has its layers in a run. */
typedef struct picked_rows {
    _Alignas(64) picks runs[MAX_OPEN_ROWS * MAX_LAYERS];
    const picks *of_row[MAX_OPEN_ROWS];
} picked_rows;

ALWAYS_INLINE void slice(nq_states states, size_t layers, slices *out)
{
    for (size_t layer = 0; layer < layers; layer += TRANSPOSED_BLOCKS) {
        transpose_words(states.rising + layer * LAYER_STATES, false, &out->rising[layer]);
        transpose_words(states.falling + layer * LAYER_STATES, true, &out->falling[layer]);
    }
    /* Folds are filled up with dead layers. One plane of zeros is enough, whatever the other holds.
     */
    for (size_t layer = layers; layers > 2 && layer % MAX_FOLDS; layer++)
        memset(out->rising[layer], 0, sizeof(word_ring));
}

/* `rising` and `falling` point to the diagonals of the pass's first column. */
ALWAYS_INLINE picks pick_squares(const uint32_t *rising, const uint32_t *falling, picks columns)
{
    vec_u32 free[PASS_COLUMNS / U32_LANES];
#pragma GCC unroll 4
    for (size_t i = 0; i < PASS_COLUMNS; i += U32_LANES)
        free[i / U32_LANES] = load_lanes(rising + i) & load_lanes(falling + i);
    return (picks){pick_of_16(free, columns.firsts), pick_of_16(free, columns.seconds)};
}

/* Returns the layers that are left once they are folded. */
ALWAYS_INLINE size_t pick_rows(const slices *sliced, size_t layers, const nq_pass *pass, int folds,
                               uint32_t rows, picked_rows *out)
{
    const picks columns = {load_lanes(pass->firsts), load_lanes(pass->seconds)};
    const nq_column origin = pass->origin;
    const size_t folded_layers = (layers + (size_t)folds - 1) / (size_t)folds;
    for (picks *to = out->runs; rows; rows &= rows - 1) {
        const uint32_t row = (uint32_t)lowest_bit(rows);
        const uint32_t *rising = *sliced->rising + (origin.rising + row) % 32;
        const uint32_t *falling = *sliced->falling + ~(origin.falling + row) % 32;
        out->of_row[row] = to;
#pragma GCC unroll 2
        for (size_t layer = 0; layer < folded_layers; layer++) {
            picks all;
#pragma GCC unroll 4
            for (int fold = 0; fold < folds; fold++, rising += RING_WORDS, falling += RING_WORDS) {
                const picks next = pick_squares(rising, falling, columns);
                const lane_set later =
                    positive_lanes(lane_indices() + 1 - fold * U32_LANES / folds);
                all = fold ? (picks){select_lanes(later, next.firsts, all.firsts),
                                     select_lanes(later, next.seconds, all.seconds)}
                           : next;
            }
            *to++ = all;
        }
    }
    return folded_layers;
}

ALWAYS_INLINE void add_to_row(uint16_t *entries, vec_u32 counts, int folds, const uint32_t *factors)
{
    for (int width = U32_LANES / 2; folds > 1; folds /= 2, width /= 2)
        counts += swap_runs_of_lanes(counts, width);
    vec_u16 gain = (vec_u16)(counts * load_lanes(factors));
    *(vec_u16 *)entries = add_saturating_16(*(const vec_u16 *)entries, gain);
}

/* The layers' number, as far as it shapes the loop over them. */
typedef enum layering { ONE_LAYER, TWO_LAYERS, ODD_LAYERS, EVEN_LAYERS } layering;

/* The two rows of each target of some forks. */
typedef struct row_pairs {
    const picks *hubs[BIT_SUMS_AT_ONCE / 2], *ends[BIT_SUMS_AT_ONCE];
    int count;
} row_pairs;

ALWAYS_INLINE bit_products products_of(const row_pairs *pairs, int pair, size_t layer)
{
    const picks a = pairs->hubs[pair / 2][layer], b = pairs->ends[pair][layer];
    return (bit_products){a.firsts, b.seconds, a.seconds, b.firsts};
}

ALWAYS_INLINE void count_pairs(const row_pairs *pairs, size_t layers, layering shape,
                               vec_u32 *counts)
{
    bit_sum sums[BIT_SUMS_AT_ONCE];
#pragma GCC unroll 4
    for (int i = 0; i < pairs->count; i++)
        sums[i] = shape == ODD_LAYERS ? bit_sum_of(products_of(pairs, i, 0)) : (bit_sum){0};
    for (size_t layer = shape == ODD_LAYERS; shape >= ODD_LAYERS;) {
#pragma GCC unroll 4
        for (int i = 0; i < pairs->count; i++)
            add_to_bit_sum(&sums[i], products_of(pairs, i, layer),
                           products_of(pairs, i, layer + 1));
        if ((layer += 2) == layers)
            break;
    }
#pragma GCC unroll 4
    for (int i = 0; i < pairs->count; i++)
        counts[i] = shape == ONE_LAYER ? bits_of_step(products_of(pairs, i, 0))
                    : shape == TWO_LAYERS
                        ? bits_of_two_steps(products_of(pairs, i, 0), products_of(pairs, i, 1))
                        : bit_sum_by_lane(sums[i]);
}

/* One pass over a bucket, once its rows are picked. */
typedef struct picked_pass {
    const picks *const *rows;
    size_t layers;
    const nq_pass *pass;
    int folds;
    nq_table table;
} picked_pass;

ALWAYS_INLINE void count_together(picked_pass at, layering shape, const nq_fork *forks,
                                  int fork_count)
{
    row_pairs pairs = {.count = 2 * fork_count};
#pragma GCC unroll 4
    for (int i = 0; i < pairs.count; i++) {
        pairs.hubs[i / 2] = at.rows[forks[i / 2].hub];
        pairs.ends[i] = at.rows[forks[i / 2].ends[i % 2]];
    }
    vec_u32 counts[BIT_SUMS_AT_ONCE];
    count_pairs(&pairs, at.layers, shape, counts);
#pragma GCC unroll 4
    for (int i = 0; i < pairs.count; i++)
        add_to_row(table_row(&at.table, forks[i / 2].targets[i % 2]), counts[i], at.folds,
                   at.pass->factors[forks[i / 2].distances[i % 2]]);
}

ALWAYS_INLINE void count_forks(picked_pass at, layering shape, const nq_fork *fork,
                               const nq_fork *end)
{
    enum { TOGETHER = BIT_SUMS_AT_ONCE / 2 };
    if (TOGETHER > 1 && shape >= ODD_LAYERS)
        for (; end - fork >= TOGETHER; fork += TOGETHER)
            count_together(at, shape, fork, TOGETHER);
    for (; fork < end; fork++)
        count_together(at, shape, fork, 1);
}

ALWAYS_INLINE void count_pass(const slices *sliced, size_t layers, const nq_pass *pass, int folds,
                              nq_table table, nq_bucket bucket, const nq_fork *forks)
{
    picked_rows rows;
    const picked_pass at = {rows.of_row,
                            pick_rows(sliced, layers, pass, folds, bucket.next_rows, &rows), pass,
                            folds, table};
    const nq_fork *end = forks + bucket.fork_count;
    if (at.layers == 1)
        count_forks(at, ONE_LAYER, forks, end);
    else if (at.layers == 2)
        count_forks(at, TWO_LAYERS, forks, end);
    else if (at.layers % 2)
        count_forks(at, ODD_LAYERS, forks, end);
    else
        count_forks(at, EVEN_LAYERS, forks, end);
}

/* A folded pass also serves with fewer folds, which suits one layer or two. */
ALWAYS_INLINE void finish_layers(const nq_finishing *finishing, nq_states states, size_t layers,
                                 nq_bucket bucket, const nq_fork *forks)
{
    slices sliced;
    slice(states, layers, &sliced);
    for (int index = 0; index < finishing->pass_count; index++) {
        const nq_pass *pass = &finishing->passes[index];
        const nq_table table = {finishing->table.entries + (size_t)index / 2 * 2 * U32_LANES,
                                finishing->table.stride};
        if (MAX_FOLDS >= 4 && layers > 2 && pass->folds == 4)
            count_pass(&sliced, layers, pass, 4, table, bucket, forks);
        else if (MAX_FOLDS >= 2 && layers > 1 && pass->folds >= 2)
            count_pass(&sliced, layers, pass, 2, table, bucket, forks);
        else
            count_pass(&sliced, layers, pass, 1, table, bucket, forks);
    }
}

static void finish_large(const nq_finishing *finishing, nq_states states, size_t layers,
                         nq_bucket bucket, const nq_fork *forks)
{
    /* Large buckets have pushed the table out of the caches. */
    for (const nq_fork *fork = forks; fork < forks + bucket.fork_count; fork++)
        for (int i = 0; i < 2; i++)
            __builtin_prefetch(table_row(&finishing->table, fork->targets[i]));
    /* All but the last block fill their folds. */
    for (size_t first = 0, count; first < layers; first += count) {
        count = layers - first <= MAX_LAYERS ? layers - first : MAX_LAYERS / MAX_FOLDS * MAX_FOLDS;
        finish_layers(finishing, states_from(states, first * LAYER_STATES, 0), count, bucket,
                      forks);
    }
}

/* Small buckets get code of their own, with no loops over layers whose ends must be guessed. */
void nq_star_finish(const nq_finishing *finishing, nq_states states, nq_bucket bucket,
                    const nq_fork *forks)
{
    const size_t layers = (states.count + LAYER_STATES - 1) / LAYER_STATES;
    if (layers == 1)
        finish_layers(finishing, states, 1, bucket, forks);
    else if (layers == 2)
        finish_layers(finishing, states, 2, bucket, forks);
    else if (layers)
        finish_large(finishing, states, layers, bucket, forks);
}
