#include "checks.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STATES = 1500, MOST_PAIRS = 48, MOST_TARGETS = 4096 };

static uint32_t rising_plane[MAX_LISTED_STATES + STATE_SLACK];
static uint32_t falling_plane[MAX_LISTED_STATES + STATE_SLACK];
static uint16_t entries[MOST_TARGETS * MAX_TABLE_STRIDE], expected[MOST_TARGETS * MAX_TABLE_STRIDE];

/* Inputs */

static int draw(trial *t, int least, int most, int typical)
{
    return t->is_typical ? typical : least + random_below(&t->random, most - least + 1);
}

static uint32_t draw_set(trial *t, int width, int count)
{
    uint32_t set = 0;
    while (count_bits(set) < count)
        set |= UINT32_C(1) << random_below(&t->random, width);
    return set;
}

static nq_column shifted(nq_column origin, int columns)
{
    return (nq_column){origin.rising + (uint32_t)columns, origin.falling - (uint32_t)columns};
}

static nq_column draw_origin(trial *t)
{
    return (nq_column){(uint32_t)random_below(&t->random, 99),
                       (uint32_t)random_below(&t->random, 99)};
}

/* What lies beyond the padding is left alive, so that a kernel which reads it goes wrong. */
static nq_states draw_states(trial *t, int count, int taken_diagonals)
{
    for (int i = 0; i < count + STATE_SLACK; i++) {
        const bool is_padding = i >= count && i < count + LAYER_STATES;
        rising_plane[i] = is_padding ? 0 : ~draw_set(t, 32, taken_diagonals);
        falling_plane[i] = ~draw_set(t, 32, taken_diagonals);
    }
    return (nq_states){rising_plane, falling_plane, (size_t)count};
}

typedef struct star {
    nq_column origin;
    int count;
    nq_pair pairs[MOST_PAIRS];
    nq_passes passes;
} star;

/* Its later pairs may lie further to the right, as those of later turns do. */
static void draw_star(trial *t, int width, int most_pairs, star *made)
{
    made->origin = draw_origin(t);
    made->count = draw(t, 1, most_pairs, 24);
    const int drift = draw(t, 0, 3, 0);
    for (int i = 0; i < made->count; i++) {
        const uint32_t columns = draw_set(t, width, 2) << i * drift / made->count;
        made->pairs[i] = (nq_pair){lowest_bit(columns), highest_bit(columns), 0};
    }
    if (!nq_pack_pairs(made->pairs, made->count, made->origin, t->kernels->pass_pairs,
                       &made->passes))
        abort();
}

/* The reference */

typedef struct tally {
    size_t count;
    uint64_t hash;
} tally;

static uint64_t hash_of(uint32_t rising, uint32_t falling)
{
    return scrambled((uint64_t)rising << 32 | falling);
}

static void place_plainly(nq_seed seed, tally *found)
{
    if (!seed.rows) {
        found->count++;
        found->hash += hash_of(seed.rising, seed.falling);
    }
    for (uint32_t rows = seed.rows; rows; rows &= rows - 1) {
        const uint32_t rising = crossing_bit(seed.columns->rising, lowest_bit(rows));
        const uint32_t falling = crossing_bit(seed.columns->falling, lowest_bit(rows));
        if (seed.rising & rising && seed.falling & falling)
            place_plainly((nq_seed){seed.rising ^ rising, seed.falling ^ falling,
                                    seed.rows ^ (rows & -rows), seed.columns + 1},
                          found);
    }
}

/* Adds to each pair's entry the ways to fill the rows with the base and that pair. Returns them
 * all. */
static size_t complete_plainly(nq_states states, uint32_t rows, const nq_column *base,
                               const star *with, uint16_t *row)
{
    const int base_count = count_bits(rows) - 2;
    nq_column columns[MAX_QUEENS];
    for (int i = 0; i < base_count; i++)
        columns[i] = base[i];
    size_t all = 0;
    for (const nq_pair *pair = with->pairs; pair < with->pairs + with->count; pair++) {
        columns[base_count] = shifted(with->origin, pair->left);
        columns[base_count + 1] = shifted(with->origin, pair->right);
        tally found = {0};
        for (size_t i = 0; i < states.count; i++)
            place_plainly((nq_seed){states.rising[i], states.falling[i], rows, columns}, &found);
        const size_t sum = row[pair->entry] + found.count;
        row[pair->entry] = (uint16_t)(sum < SATURATED ? sum : SATURATED);
        all += found.count;
    }
    return all;
}

/* The checks */

bool check_list_states(trial *t)
{
    static uint32_t work[LISTING_WORDS];
    const int width = draw(t, MAX_LISTED_QUEENS, MAX_WIDTH, 14),
              queens = draw(t, 0, MAX_LISTED_QUEENS, 8);
    const nq_column origin = draw_origin(t);
    nq_column columns[MAX_LISTED_QUEENS] = {0};
    int count = 0;
    for (uint32_t set = draw_set(t, width, queens); set; set &= set - 1)
        columns[count++] = shifted(origin, lowest_bit(set));
    const nq_seed seed = {~draw_set(t, 32, draw(t, 0, 4, 0)), ~draw_set(t, 32, draw(t, 0, 4, 0)),
                          draw_set(t, width, queens), columns};
    tally plain = {0};
    place_plainly(seed, &plain);

    const size_t before = (size_t)draw(t, 0, 40, 0);
    nq_states lanes = {rising_plane, falling_plane, before};
    t->kernels->list_states(seed, work, &lanes);
    uint64_t hash = 0;
    for (size_t i = before; i < lanes.count; i++)
        hash += hash_of(lanes.rising[i], lanes.falling[i]);
    TIMED (t)
        t->kernels->list_states(seed, work, &(nq_states){rising_plane, falling_plane, 0});
    t->items = plain.count;
    return lanes.count == before + plain.count && hash == plain.hash;
}

bool check_finish(trial *t)
{
    enum { MOST_FORKS = 16 };
    static star with;
    draw_star(t, draw(t, 4, MAX_WIDTH, 14), MOST_PAIRS, &with);
    /* With no diagonal taken, every counter is as full as it can get. */
    const int most_states = draw(t, 0, 1, 1) ? MOST_STATES : 100;
    const nq_states states = draw_states(t, draw(t, 0, most_states, 480), 6 * draw(t, 0, 3, 3));
    const size_t stride = with.passes.table_stride, length = (size_t)2 * MOST_FORKS * stride;
    for (size_t i = 0; i < length; i++)
        entries[i] = expected[i] = (uint16_t)(draw(t, 0, 3, 1) ? 0 : SATURATED - draw(t, 0, 99, 0));

    const int top = draw(t, 0, MAX_WINDOWS - 1, 0);
    nq_bucket bucket = {.next_rows = draw_set(t, MAX_WIDTH, draw(t, 3, 12, 8)) << top,
                        .fork_count = (uint32_t)draw(t, 1, MOST_FORKS, 14)};
    nq_fork forks[MOST_FORKS];
    for (uint32_t index = 0; index < bucket.fork_count; index++) {
        uint8_t rows[3];
        for (int i = 0; i < 3; i++)
            do
                rows[i] = (uint8_t)random_below(&t->random, MAX_OPEN_ROWS);
            while (!has_bit(bucket.next_rows, rows[i]) || (i && rows[i] == rows[0]));
        nq_fork *fork = &forks[index];
        fork->hub = rows[0];
        for (uint32_t i = 0; i < 2; i++) {
            fork->ends[i] = rows[i + 1];
            fork->distances[i] = (uint8_t)abs(rows[0] - rows[i + 1]);
            fork->targets[i] = (uint16_t)(2 * index + i);
            t->items += complete_plainly(states, 1U << rows[0] | 1U << rows[i + 1], NULL, &with,
                                         &expected[fork->targets[i] * stride]);
        }
    }
    const nq_finishing finishing = {with.passes.passes, with.passes.count, {entries, stride}};
    t->kernels->finish(&finishing, states, bucket, forks);
    const bool agrees = !memcmp(entries, expected, length * sizeof *entries);
    TIMED (t)
        t->kernels->finish(&finishing, states, bucket, forks);
    t->items = t->items ? states.count : 0;
    return agrees;
}

enum { MOST_ROOM = 1 << 18, MOST_PAGES = 512, USUAL_PAGE_STATES = 8208, FENCE_WORDS = 64 };

/* False if it wrote beyond the room that it was given. `made` is 0 if it gave up. */
static bool grow_within(const trial *t, nq_growth *growth, nq_states lanes, size_t bucket_states,
                        int pages, size_t *made)
{
    static uint32_t bucket[2][MOST_ROOM + STATE_SLACK + FENCE_WORDS];
    static uint32_t pool[2][MOST_PAGES * USUAL_PAGE_STATES + FENCE_WORDS];
    growth->bucket = (nq_states){bucket[0], bucket[1], bucket_states};
    growth->pool = (nq_states){pool[0], pool[1], (size_t)pages * growth->page_states};
    uint32_t fence[FENCE_WORDS], *const ends[] = {bucket[0] + bucket_states + STATE_SLACK,
                                                  bucket[1] + bucket_states + STATE_SLACK,
                                                  pool[0] + growth->pool.count,
                                                  pool[1] + growth->pool.count};
    memset(fence, 0xa5, sizeof fence);
    for (int i = 0; i < 4; i++)
        memcpy(ends[i], fence, sizeof fence);

    const nq_table *table = &growth->finishing.table;
    memset(table->entries, 0, growth->route->target_count * table->stride * sizeof *entries);
    *made = t->kernels->grow(growth, lanes);
    bool is_intact = true;
    for (int i = 0; i < 4; i++)
        is_intact &= !memcmp(ends[i], fence, sizeof fence);
    return is_intact;
}

/* Wants the sets of some classes of rotations. */
static int draw_row_sets(trial *t, int height, int queens, uint16_t *sets)
{
    const uint64_t seed = random_bits(&t->random);
    int count = 0;
    for (uint32_t set = 0; set <= first_bits(height); set++) {
        uint32_t least = set;
        for (int turn = 0; turn < height; turn++)
            least = turned(set, turn, height) < least ? turned(set, turn, height) : least;
        if (count_bits(set) == queens &&
            (least == first_bits(queens) || scrambled(seed + least) % 4))
            sets[count++] = (uint16_t)set;
    }
    return count;
}

bool check_grow(trial *t)
{
    static _Alignas(CACHE_LINE) char memory[2 << 20];
    static star with;
    const int height = draw(t, 5, 8, 14), queens = draw(t, 2, 5, 7),
              windows = draw(t, 1, MAX_WINDOWS, 1);
    nq_carver carver = {.memory = memory};
    nq_router router = nq_router_carve(&carver, height);
    nq_arena arena = {memory + carver.used, sizeof memory - carver.used, 0};
    uint16_t sets[MOST_TARGETS];
    const int set_count = draw_row_sets(t, height, queens, sets);
    nq_router_want(&router, sets, set_count, 0);
    nq_route route;
    if (!nq_route_make(&router, windows, &arena, &route))
        return false;

    draw_star(t, 12, 6, &with);
    const nq_table table = {entries, with.passes.table_stride};
    nq_growth growth = {.route = &route,
                        .base_count = queens - 2,
                        .looks_ahead = draw(t, 0, 1, 0),
                        .finishing = {with.passes.passes, with.passes.count, table}};
    for (int i = 0; i < growth.base_count; i++)
        growth.base[i] = shifted(with.origin, random_below(&t->random, MAX_WIDTH));
    const int most_lanes = draw(t, 0, 7, 1) ? 60 : MOST_STATES;
    const nq_states lanes = draw_states(t, draw(t, 1, most_lanes, 1000), draw(t, 2, 12, 10));

    /* With hardly any room it must give up or be right, and overrun nothing. */
    growth.page_states = (uint32_t)draw(t, FEWEST_PAGE_STATES, 1300, USUAL_PAGE_STATES);
    const size_t room = draw(t, 0, 2, 1) ? MOST_ROOM : lanes.count + 1;
    const int pages = draw(t, 0, 2, 1) ? MOST_PAGES : MAX_OPEN_ROWS + draw(t, -1, 3, 0);
    bool agrees = grow_within(t, &growth, lanes, room, pages, &t->items);
    if (!t->items)
        agrees &= grow_within(t, &growth, lanes, MOST_ROOM, MOST_PAGES, &t->items) && t->items;
    for (int window = 0; window < windows; window++)
        for (int i = 0; i < set_count; i += t->is_typical ? 500 : 1) {
            uint16_t row[MAX_TABLE_STRIDE] = {0};
            complete_plainly(lanes, (uint32_t)sets[i] << window, growth.base, &with, row);
            agrees &= !memcmp(row, table_row(&table, nq_target_of(&router, window, sets[i])),
                              table.stride * sizeof *row);
        }
    TIMED (t)
        t->kernels->grow(&growth, lanes);
    return agrees;
}

bool check_spread(trial *t)
{
    enum { LONGEST = 8 * LINE_ENTRIES, STRIP_ENTRIES = LONGEST + 2 * LINE_ENTRIES, ROWS = 300 };
    static star with;
    draw_star(t, MAX_WIDTH, MOST_PAIRS, &with);
    const nq_table table = {entries, with.passes.table_stride};
    for (size_t i = 0; i < ROWS * table.stride; i++)
        entries[i] = (uint16_t)random_bits(&t->random);
    const size_t count = (size_t)draw(t, 1, 8, 8) * LINE_ENTRIES,
                 offset = (size_t)draw(t, 0, 1, 0) * LINE_ENTRIES;
    uint16_t targets[LONGEST], *strips[MAX_TABLE_STRIDE] = {0};
    for (size_t i = 0; i < count; i++)
        targets[i] = (uint16_t)random_below(&t->random, ROWS);
    memset(expected, 0, (size_t)MOST_PAIRS * STRIP_ENTRIES * sizeof *expected);
    for (size_t i = 0; i < (size_t)with.count; i++)
        strips[with.pairs[i].entry] = &expected[i * STRIP_ENTRIES];

    t->kernels->spread(&table, targets, count, strips, offset);
    bool agrees = true;
    for (const nq_pair *pair = with.pairs; pair < with.pairs + with.count; pair++)
        for (size_t i = 0; i < STRIP_ENTRIES; i++)
            agrees &=
                strips[pair->entry][i] == (i >= offset && i < offset + count
                                               ? table_row(&table, targets[i - offset])[pair->entry]
                                               : 0);
    TIMED (t)
        t->kernels->spread(&table, targets, count, strips, offset);
    t->items = count * (size_t)with.count;
    return agrees;
}
