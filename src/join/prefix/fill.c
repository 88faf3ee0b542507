/* An entry of a table counts the matches of two quarters: pairs of placements with no common
 * diagonal. Nearly all pairs clash, so one quarter is listed in full, as lanes, and the other is
 * walked queen by queen, while each queen drops the lanes that it attacks.
 *
 *     roles.c    which quarter lies in the lanes, and the order of the other's rows
 *     here       cuts the laned quarter's column sets into chunks. For each chunk:
 *     fetch_*.c    lists its lanes, and each prefix's probes, or finds them in a cache
 *     walk.c       filters the lanes by each prefix, and has the tally or the sieve match the rest
 *     here         moves the counts to the table
 *
 * A chunk is short enough for its counts to stay in the second-level cache. Its lanes cannot be
 * counted before they are listed, so one that turns out not to fit in memory is halved and done
 * again. That is safe because a chunk starts by clearing its own entries, and writes no others.
 */
#include "join/prefix/fill.h"

#include <assert.h>
#include <string.h>

#include "join/prefix/roles.h"
#include "join/prefix/walk.h"

_Static_assert(CACHE_KEY_BITS + SET_PLACE_BITS <= 64, "a cache key has room for all its fields");

typedef struct filler {
    const nq_prefix_join *join;
    nq_roles roles;
    nq_list_source lanes, probes;
    nq_prefix_walk walk;
    nq_table *tables;
} filler;

static void copy_rows(const nq_table *from, int first_row, nq_set_range rows, nq_set_range chunk,
                      const nq_table *to)
{
    for (int row = rows.first; row < rows.end; row++)
        memcpy(table_row(to, row) + chunk.first, table_row(from, first_row + row - rows.first),
               (size_t)range_length(chunk) * sizeof *to->entries);
}

/* It takes a cache line of the target's rows at a time. */
static void copy_transposed(const nq_table *from, int first_row, nq_set_range rows,
                            nq_set_range chunk, const nq_table *to)
{
    for (int first = rows.first; first < rows.end; first += LINE_ENTRIES) {
        const int count = rows.end - first < LINE_ENTRIES ? rows.end - first : LINE_ENTRIES;
        const size_t stride = from->stride;
        const uint16_t *column = table_row(from, first_row + first - rows.first);
        for (int set = chunk.first; set < chunk.end; set++, column++) {
            uint16_t *entries = table_row(to, set) + first;
#pragma GCC unroll 8
            for (int i = 0; i < count; i++)
                entries[i] = column[(size_t)i * stride];
        }
    }
}

/* Adds the chunk's matches to the walk's table, whose first `count` entries hold all of them. */
static nq_status walk_and_flush(filler *f, const nq_lanes *lanes, size_t count, nq_share share)
{
    memset(f->walk.counters, 0, count + TABLE_SLACK);
    nq_status status = nq_walk_prefixes(&f->walk, lanes, share);
    f->walk.kernels->flush(f->walk.counters, count, f->walk.table.entries);
    return status;
}

static nq_status walk_in_place(filler *f, const nq_lanes *lanes, nq_set_range chunk, nq_share share)
{
    const nq_table *table = &f->tables[0];
    const int rows = f->probes.wanted.count;
    const size_t count = (size_t)rows * table->stride - (size_t)chunk.first;
    assert(f->roles.laned_parity == EVEN && !f->roles.probing.quarter.paired);
    f->walk.table = (nq_table){table->entries + chunk.first, table->stride};
    if (range_length(chunk) == f->lanes.wanted.count)
        memset(table->entries, 0, count * sizeof *table->entries);
    else
        for (int row = 0; row < rows; row++)
            memset(table_row(&f->walk.table, row), 0,
                   (size_t)range_length(chunk) * sizeof *table->entries);
    return walk_and_flush(f, lanes, count, share);
}

/* The rows of a large table lie on a page each, which is more than the address caches hold. */
static nq_status walk_in_chunk_table(filler *f, const nq_lanes *lanes, nq_set_range chunk,
                                     nq_share share)
{
    const nq_set_range rows = f->probes.wanted.places;
    const int table_count = 1 + f->roles.probing.quarter.paired;
    nq_table *compact = &f->walk.table;
    *compact = (nq_table){f->join->work->chunk_entries, table_stride(range_length(chunk))};
    const size_t count = (size_t)(table_count * range_length(rows)) * compact->stride;
    memset(compact->entries, 0, count * sizeof *compact->entries);

    nq_status status = walk_and_flush(f, lanes, count, share);
    for (int i = 0; i < table_count && status == NQ_OK; i++)
        (f->roles.laned_parity == EVEN ? copy_rows : copy_transposed)(
            compact, i * range_length(rows), rows, chunk, &f->tables[i]);
    return status;
}

/* Shortens the chunk until its lanes and their survivors fit in memory. */
static nq_status fill_chunk(filler *f, nq_set_range *chunk, nq_share share)
{
    const nq_set_range all = f->lanes.wanted.places;
    nq_status status;
    do {
        nq_lanes lanes;
        status = nq_fetch_lanes(&f->lanes, &f->join->work->lane_buffers, f->roles.probing.half_size,
                                f->join->stop, chunk, &lanes);
        if (status != NQ_OK)
            return status;
        nq_share own =
            share_of(share, chunk->first - all.first, chunk->end - all.first, range_length(all));
        status = (has_large_tables(f->join->tuning) ? walk_in_chunk_table
                                                    : walk_in_place)(f, &lanes, *chunk, own);
    } while (status == NQ_ERROR_MEMORY && halve_range(chunk));
    return status;
}

/* Chunks are of about equal length, and of an even one, which keeps the table's rows aligned. */
static int even_out_chunks(int sets, int longest)
{
    int chunks = (sets + longest - 1) / longest;
    int length = chunks ? (sets + chunks - 1) / chunks : longest;
    return length < longest ? length + length % 2 : length;
}

static nq_status fill_range(filler *f, nq_set_range range, int length, nq_share share)
{
    for (int first = range.first; first < range.end;) {
        const int end = first + length < range.end ? first + length : range.end;
        nq_set_range chunk = {first, end};
        nq_status status = fill_chunk(f, &chunk, share);
        if (status != NQ_OK)
            return status;
        if (chunk.end < end && 2 * range_length(chunk) <= length + 1)
            length = (length + 1) / 2; /* the next would not fit either */
        first = chunk.end;
    }
    return NQ_OK;
}

/* A rehearsal's stages are chunks of the full length, since it cannot know where a count would have
 * shortened them. */
static nq_status fill_chunks(filler *f, nq_share share)
{
    const nq_set_range all = f->lanes.wanted.places;
    const int length = even_out_chunks(range_length(all), f->walk.strategy.chunk_sets);
    assert(length <= MAX_CHUNK_SETS);
    if (!f->join->rehearsal)
        return fill_range(f, all, length, share);
    nq_status status = NQ_OK;
    for (int first = all.first; first < all.end && status == NQ_OK; first += length) {
        const int end = first + length < all.end ? first + length : all.end;
        if (takes_next_stage(f->join->rehearsal))
            status = fill_range(f, (nq_set_range){first, end}, length, share);
    }
    return status;
}

nq_status nq_fill_tables(const nq_prefix_join *join, const nq_table_request *request,
                         nq_table *tables, nq_share share)
{
    nq_workspace *work = join->work;
    filler f;
    f.join = join;
    f.tables = tables;
    for (int i = 0; i <= request->paired; i++)
        tables[i].stride = table_stride(request->sets[EVEN].count);
    nq_assign_roles(join, request, &f.roles);
    nq_strategy strategy =
        nq_choose_strategy(join->tuning, join->kernels, request->rows[EVEN] | request->rows[ODD]);

    const int parity = f.roles.laned_parity;
    f.lanes =
        (nq_list_source){.kernels = join->kernels,
                         .cache = &work->lane_cache,
                         .cache_key = f.roles.laned_cache_key,
                         .quarter = &f.roles.laned,
                         .wanted = request->sets[parity],
                         .longest_cached_bytes = work->lane_cache.arena.capacity /
                                                 (size_t)strategy.tuning->parts_of_lane_cache};
    f.probes = (nq_list_source){.kernels = join->kernels,
                                .cache = &work->probe_cache,
                                .cache_key = f.roles.probing_cache_key,
                                .quarter = &f.roles.probing.quarter,
                                .wanted = request->sets[!parity],
                                .loose = strategy.sieve};
    f.walk = (nq_prefix_walk){.kernels = join->kernels,
                              .strategy = strategy,
                              .probing = &f.roles.probing,
                              .probes = &f.probes,
                              .probe_buffers = &work->probe_buffers,
                              .root = nq_fetch_root(&f.probes),
                              .lookup = work->lookup,
                              .counters = work->counters,
                              .stack = work->stack,
                              .stop = join->stop};
    return fill_chunks(&f, share);
}
