/* The star join counts one colour's placements, for all sets of rows of one quarter at once.
 *
 * 1. The other quarter has fixed rows and columns. Its placements are listed: the lanes.
 * 2. The open quarter's columns are a base and any one of some pairs: a star. The base's queens are
 *    added to the lanes one by one. States that have used the same rows share a bucket.
 * 3. The last two queens are counted for all the pairs together, and never placed.
 *
 * So the work of step 2 is shared by the whole star, and step 3 takes a few instructions for 512
 * tries. The lanes go through both in batches, which keeps most waiting states in the caches.
 */
#include "join/star/growth.h"

#include <assert.h>
#include <string.h>

/* Waiting lanes are grown once there are this many, which bounds their memory. */
enum { MOST_WAITING_LANES = 1 << 18 };

/* A vector store that straddles a 4 KiB boundary is very slow. Planes start at one, so short lists
 * never do that. */
static uint32_t *carve_plane(nq_carver *carver, size_t count)
{
    carver->used += -carver->used % 4096;
    return nq_carve(carver, count + STATE_SLACK, sizeof(uint32_t));
}

static nq_states carve_planes(nq_carver *carver, size_t count)
{
    uint32_t *rising = carve_plane(carver, count);
    return (nq_states){rising, carve_plane(carver, count), count};
}

nq_growth_memory nq_growth_memory_carve(nq_carver *carver, const nq_star_tuning *tuning,
                                        size_t most_targets)
{
    nq_growth_memory memory;
    memory.listing = nq_carve(carver, LISTING_WORDS, sizeof(uint32_t));
    memory.lanes = carve_planes(carver, MOST_WAITING_LANES + MAX_LISTED_STATES);
    memory.bucket = carve_planes(carver, (size_t)tuning->bucket_states);
    /* Even an empty queue has a page. */
    memory.pool = carve_planes(carver, (size_t)tuning->queued_states +
                                           (size_t)MAX_OPEN_ROWS * (size_t)tuning->page_states);
    memory.entries = nq_carve(carver, most_targets * MAX_TABLE_STRIDE, sizeof(uint16_t));
    return memory;
}

typedef enum outcome { GROWN, OVERGROWN, STOPPED } outcome;

typedef struct filling {
    const nq_star_join *join;
    const nq_star_table *wanted;
    nq_growth growth;
    nq_states lanes;   /* that are waiting */
    size_t most_lanes; /* of a batch */
} filling;

/* Each batch is sized by how the one before it grew, and so that the last is not left short. */
static size_t next_batch_lanes(const filling *self)
{
    const nq_star_join *join = self->join;
    const double states_each =
        (*join->fertility > 0 ? *join->fertility : 1) * (double)self->wanted->route->bucket_count;
    const size_t fitting = 1 + (size_t)(join->tuning->star.batch_states / states_each);
    const size_t most = fitting < self->most_lanes ? fitting : self->most_lanes;
    const size_t batches = (self->lanes.count + most - 1) / most;
    return (self->lanes.count + batches - 1) / batches;
}

static outcome grow_waiting_lanes(filling *self)
{
    const nq_star_join *join = self->join;
    const double buckets = (double)self->wanted->route->bucket_count;
    while (self->lanes.count) {
        if (stop_requested(join->stop))
            return STOPPED;
        const size_t count = next_batch_lanes(self);
        self->lanes.count -= count;
        const size_t made =
            join->kernels->grow(&self->growth, states_from(self->lanes, self->lanes.count, count));
        if (!made) {
            self->most_lanes = count / 2;
            return OVERGROWN;
        }
        *join->fertility = (double)made / (double)count / buckets;
    }
    return GROWN;
}

/* Places queens one at a time, until the kernel can list the rest. */
static outcome list_lanes(filling *self, nq_seed seed)
{
    if (count_bits(seed.rows) <= MAX_LISTED_QUEENS) {
        self->join->kernels->list_states(seed, self->join->memory->listing, &self->lanes);
        return self->lanes.count < MOST_WAITING_LANES ? GROWN : grow_waiting_lanes(self);
    }
    outcome so_far = GROWN;
    for (uint32_t rows = seed.rows; rows && so_far == GROWN; rows &= rows - 1) {
        const uint32_t rising = crossing_bit(seed.columns->rising, lowest_bit(rows));
        const uint32_t falling = crossing_bit(seed.columns->falling, lowest_bit(rows));
        if (seed.rising & rising && seed.falling & falling)
            so_far = list_lanes(self, (nq_seed){seed.rising ^ rising, seed.falling ^ falling,
                                                seed.rows ^ (rows & -rows), seed.columns + 1});
    }
    return so_far;
}

static outcome fill_afresh(filling *self)
{
    const nq_table *table = &self->growth.finishing.table;
    memset(table->entries, 0, self->wanted->route->target_count * table->stride * sizeof(uint16_t));
    self->lanes.count = 0;
    const outcome listed =
        list_lanes(self, (nq_seed){UINT32_MAX, UINT32_MAX, self->wanted->lane_rows,
                                   self->wanted->lane_columns});
    return listed == GROWN ? grow_waiting_lanes(self) : listed;
}

static nq_growth growth_of(const nq_star_join *join, const nq_star_table *wanted)
{
    const nq_passes *passes = wanted->passes;
    const int queens = count_bits(wanted->lane_rows) + wanted->base_count + 2;
    nq_growth growth = {
        .route = wanted->route,
        .base_count = wanted->base_count,
        .looks_ahead = 2 * queens - join->tuning->size >= join->tuning->star.lookahead_from_excess,
        .finishing = {passes->passes, passes->count, {join->memory->entries, passes->table_stride}},
        .bucket = join->memory->bucket,
        .pool = join->memory->pool,
        .page_states = (uint32_t)join->tuning->star.page_states};
    memcpy(growth.base, wanted->base, sizeof growth.base);
    return growth;
}

nq_status nq_grow_table(const nq_star_join *join, const nq_star_table *wanted, nq_table *table)
{
    assert(wanted->base_count <= MAX_QUEENS && count_bits(wanted->lane_rows) <= MAX_QUEENS);
    /* The lanes are the first bucket, and a later one may be longer. */
    filling self = {join, wanted, growth_of(join, wanted), join->memory->lanes,
                    .most_lanes = join->memory->bucket.count / 2};
    outcome result = OVERGROWN;
    while (result == OVERGROWN && self.most_lanes)
        result = fill_afresh(&self);
    *table = self.growth.finishing.table;
    return result == GROWN ? NQ_OK : result == STOPPED ? NQ_CANCELLED : NQ_ERROR_MEMORY;
}
