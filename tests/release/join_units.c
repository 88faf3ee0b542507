/* A unit of join/1 is its white rows, how often they are turned and weighed, and the white columns
 * that it is summed over, with their weights. Nothing here depends on how a unit is counted. */
#include <stdlib.h>

#include "fingerprint.h"
#include "join/join.h"
#include "join/units/join1/units.h"

/* Enough for every unit of an empty board up to size 21. */
enum { MOST_BATCHES = 1 << 18, MOST_UNITS = 1 << 18, CACHE_SLOTS = 1 << 16 };

/* Thousands of units share a selection of thousands of sets, so its hash is kept. */
typedef struct hashed_sets {
    const uint16_t *sets;
    int count;
    uint64_t hash;
} hashed_sets;

static uint64_t hash_sets(hashed_sets *cache, nq_selection columns)
{
    hashed_sets *slot = &cache[scramble((uintptr_t)(columns.sets + columns.count)) % CACHE_SLOTS];
    if (slot->sets != columns.sets || slot->count != columns.count) {
        *slot = (hashed_sets){columns.sets, columns.count, 0};
        for (int i = 0; i < columns.count; i++)
            hash_in(&slot->hash, columns.sets[i]);
    }
    return slot->hash;
}

static void hash_unit(uint64_t *hash, const nq_units *units, uint64_t index, hashed_sets *cache)
{
    nq_unit unit = nq_unit_at(units, index);
    nq_orbit orbit = nq_orbit_of(&units->ranking, unit.white_rows);
    hash_in(hash, unit.white_rows);
    hash_in(hash, orbit.turns);
    hash_in(hash, orbit.weight);
    for (int parity = 0; parity < 2; parity++) {
        hash_in(hash, hash_sets(cache, unit.columns[parity]));
        hash_in(hash, unit.columns[parity].untied);
    }
}

fingerprint join_fingerprint(const nq_problem *problem)
{
    nq_units units;
    nq_sum *sum = NULL;
    nq_caches caches = {.level2_bytes = 1 << 20};
    hashed_sets *cache = calloc(CACHE_SLOTS, sizeof *cache);
    if (!cache || nq_units_make(&units, problem) != NQ_OK ||
        nq_join_open(problem, nq_join_kernels_for(NQ_KERNEL_PORTABLE), caches, &sum) != NQ_OK)
        abort();

    fingerprint print = {.unit_count = sum->unit_count, .batch_count = sum->batch_count};
    for (int ties = 0; ties < 4; ties++)
        hash_in(&print.unit_hash, nq_column_weight(&units.ranking, ties & 1, ties & 2));
    uint64_t index = 0;
    for (sample some = {units.unit_count, MOST_UNITS, 0}; draw(&some, &index);)
        hash_unit(&print.unit_hash, &units, index, cache);
    for (sample some = {sum->batch_count, MOST_BATCHES, 0}; draw(&some, &index);) {
        nq_batch batch = sum_batch(sum, index);
        hash_batch(&print, batch.first_unit, batch.unit_count, batch.cost);
    }
    sum_close(sum);
    nq_units_free(&units);
    free(cache);
    return print;
}
