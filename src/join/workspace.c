#include "join/workspace.h"

#include <assert.h>

/* Where lists are seldom used again, keeping more of them than this would only spread a worker's
 * memory traffic over more pages. */
enum { SELDOM_USED_KEEP_BYTES = 16 << 20 };

typedef struct carver {
    char *memory; /* NULL when only measuring */
    size_t used;
} carver;

static void *carve(carver *c, size_t count, size_t element_bytes)
{
    void *start = c->memory ? c->memory + c->used : NULL;
    c->used += (count * element_bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return start;
}

/* Even if no two of its queens shared a diagonal. */
static size_t most_probes(int width)
{
    size_t probes = 1;
    for (int queen = 0; queen < MAX_SUFFIX && queen < width; queen++)
        probes *= (size_t)(width - queen);
    return probes;
}

static void carve_arrays_by_set(carver *c, int width, nq_workspace *work)
{
    const size_t sets = (size_t)1 << width;
    work->twin_arrays.skipped = carve(c, sets, sizeof(uint16_t));
    work->twin_arrays.matched = carve(c, sets, sizeof(uint16_t));
    work->twin_arrays.row_is_whole = carve(c, sets, sizeof(bool));

    nq_lane_buffers *lanes = &work->lane_buffers;
    lanes->begin_by_set = carve(c, sets, sizeof(uint32_t));
    lanes->end_by_set = carve(c, sets, sizeof(uint32_t));
    lanes->listed_by_set = carve(c, sets, sizeof(uint8_t));
    lanes->needed_sets = carve(c, sets + 1, sizeof(uint16_t));
    lanes->groups = carve(c, sets, sizeof(nq_group));
}

static void carve_probe_buffers(carver *c, int width, bool has_pairs, nq_probe_buffers *buffers)
{
    const size_t sets = (size_t)1 << width << has_pairs;
    const size_t probes = (most_probes(width) << has_pairs) + PROBE_SLACK;
    buffers->cursor_by_set = carve(c, sets, sizeof(uint32_t));
    buffers->found_sets = carve(c, sets + 1, sizeof(uint16_t));
    buffers->row_by_set = carve(c, sets, sizeof(int16_t));
    buffers->list.classes = carve(c, LONGEST_CELL, sizeof(nq_cell_class));
    buffers->list.table_rows = carve(c, sets, sizeof(uint16_t));
    buffers->list.fields = carve(c, probes * LOOSE_PROBE_FIELDS, sizeof(uint16_t));
    for (int i = 0; i < 2; i++) {
        buffers->diagonals[i] = carve(c, probes, sizeof(uint64_t));
        buffers->codes[i] = carve(c, probes, sizeof(uint64_t));
    }
}

static void carve_tables(carver *c, int side, bool large_tables, nq_workspace *work)
{
    for (int colour = WHITE; colour <= BLACK; colour++)
        for (int i = 0; i <= work->has_pairs; i++)
            work->tables[colour][i].entries =
                carve(c, (size_t)side * table_stride(side) + TABLE_SLACK, sizeof(uint16_t));
    size_t chunk_rows = large_tables ? (size_t)side << work->has_pairs : 0;
    size_t chunk_stride = table_stride(side < MAX_CHUNK_SETS ? side : MAX_CHUNK_SETS);
    work->chunk_entries = carve(c, chunk_rows * chunk_stride + TABLE_SLACK, sizeof(uint16_t));
    size_t counters = large_tables ? chunk_rows * chunk_stride : (size_t)side * table_stride(side);
    work->counters = carve(c, counters + TABLE_SLACK, sizeof(uint8_t));
}

/* The arrays that stay zero between uses come before the tables, so they never move. */
static void carve_fixed(carver *c, const nq_ranking *ranking, const nq_join_tuning *tuning,
                        int table_side, nq_workspace *work)
{
    /* A pair's probes need a bit beyond their columns, and the widest quarters leave none. */
    const int width = half_width(ranking->size, EVEN_COLUMNS);
    work->has_pairs =
        tuning->large_tables && ranking->symmetry == SYMMETRY_EVEN && width < MAX_WIDTH;
    work->table_side = table_side;

    carve(c, 1, sizeof *work);
    carve_arrays_by_set(c, width, work);
    work->lookup = carve(c, 1, sizeof(nq_lookup));
    carve_probe_buffers(c, width, work->has_pairs, &work->probe_buffers);
    carve_tables(c, table_side, tuning->large_tables, work);
}

static void start_cache(carver *c, size_t bytes, size_t keep_bytes, nq_list_cache *cache)
{
    cache->arena = (nq_arena){.memory = carve(c, bytes, 1), .capacity = bytes};
    cache->keep_bytes = keep_bytes;
    nq_cache_clear(cache);
}

/* In sixteenths: three for each lane buffer, and ten for the caches. */
static void carve_lists(carver *c, const nq_join_tuning *tuning, nq_workspace *work)
{
    const size_t slack_bytes = LANE_SLACK * sizeof(uint64_t);
    assert(tuning->budget_bytes > c->used + 16 * slack_bytes);
    const size_t sixteenth = (tuning->budget_bytes - c->used) / 16 / CACHE_LINE * CACHE_LINE;

    nq_lane_buffers *lanes = &work->lane_buffers;
    lanes->capacity = (3 * sixteenth - slack_bytes) / sizeof(uint64_t);
    for (int i = 0; i < 2; i++)
        lanes->diagonals[i] = carve(c, 3 * sixteenth, 1);
    work->stack = (nq_arena){.memory = (char *)lanes->diagonals[1], .capacity = 3 * sixteenth};

    size_t lane_bytes = 4 * sixteenth;
    if (!tuning->reuses_lists && lane_bytes > SELDOM_USED_KEEP_BYTES)
        lane_bytes = SELDOM_USED_KEEP_BYTES;
    size_t probe_bytes = 10 * sixteenth - lane_bytes, keep_probes = probe_bytes / 4 * 3;
    if (!tuning->reuses_lists && keep_probes > SELDOM_USED_KEEP_BYTES)
        keep_probes = SELDOM_USED_KEEP_BYTES;
    /* The probes follow, so kernels can read past the last list of lanes. */
    start_cache(c, lane_bytes, lane_bytes, &work->lane_cache);
    start_cache(c, probe_bytes, keep_probes, &work->probe_cache);
    assert(c->used <= tuning->budget_bytes);
}

size_t nq_workspace_fixed_bytes(const nq_ranking *ranking, const nq_join_tuning *tuning,
                                int table_side)
{
    carver c = {0};
    nq_workspace measured;
    carve_fixed(&c, ranking, tuning, table_side, &measured);
    return c.used;
}

nq_workspace *nq_workspace_in(void *scratch, const nq_ranking *ranking,
                              const nq_join_tuning *tuning, int table_side)
{
    assert(table_side > 0);
    nq_workspace *work = scratch;
    if (work->table_side != table_side) {
        carver c = {.memory = scratch};
        carve_fixed(&c, ranking, tuning, table_side, work);
        carve_lists(&c, tuning, work);
    }
    return work;
}
