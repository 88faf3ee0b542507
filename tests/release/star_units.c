/* A unit of join/2 is its key and weight, and the sets of odd rows, even columns and odd columns
 * that it is summed over, with their ties and turns. A star's base only serves the counting. */
#include <stdlib.h>

#include "fingerprint.h"
#include "join/join.h"
#include "join/units/join2/units.h"

/* Enough for every unit up to size 26. */
enum { MOST_UNITS = 1 << 18, MOST_TURNED_SETS = 1 << 10 };

static void hash_star(uint64_t *hash, const nq_column_star *star, int least_grade)
{
    const int count = sets_from_grade(star, least_grade);
    hash_in(hash, count);
    for (int i = 0; i < count; i++)
        hash_in(hash, 2 * star->sets[i] + (star->grades[i] == least_grade));
}

/* These parts have thousands of sets, and many units in a row share them. */
static void hash_key(uint64_t *hash, const nq_star_unit *unit, int size)
{
    hash_in(hash, nq_counted_turns(spread_to_even_bits(unit->key), size));
    hash_in(hash, unit->odd_rows.untied);
    for (int i = 0; i < unit->odd_rows.count; i++)
        hash_in(hash, unit->odd_rows.sets[i]);
    for (int i = 1; i < unit->even_star_count; i++)
        hash_star(hash, &unit->even_stars[i], unit->least_grades[EVEN]);
}

static void hash_unit(uint64_t *hash, const nq_star_unit *unit)
{
    hash_in(hash, unit->key);
    hash_in(hash, unit->weight);
    hash_in(hash, unit->even_star_count);
    hash_star(hash, unit->even_stars, unit->least_grades[EVEN]);
    hash_star(hash, unit->odd_star, unit->least_grades[ODD]);
    hash_in(hash, unit->set_counts[EVEN]);
    hash_in(hash, unit->set_counts[ODD]);
}

static void hash_common_rules(uint64_t *hash, const nq_ranking *ranking)
{
    const int size = ranking->size;
    for (int ties = 0; ties < 4; ties++)
        hash_in(hash, nq_column_weight(ranking, ties & 1, ties & 2));
    for (int tie = 0; tie < 2; tie++)
        hash_in(hash, odd_rows_weight(size, tie));
    uint64_t set = 0;
    for (sample some = {UINT64_C(1) << size / 2, MOST_TURNED_SETS, 0}; draw(&some, &set);)
        hash_in(hash, nq_counted_turns(interleave_halves(0, (uint32_t)set), size));
}

fingerprint star_join_fingerprint(const nq_problem *problem)
{
    const int size = problem->size;
    nq_star_units units;
    nq_sum *sum = NULL;
    nq_caches caches = {.level2_bytes = 1 << 20};
    if (nq_star_units_make(&units, size, NULL) != NQ_OK ||
        nq_star_join_open(size, nq_star_kernels_for(NQ_KERNEL_PORTABLE), caches, NULL, &sum) !=
            NQ_OK)
        abort();

    fingerprint print = {.unit_count = sum->unit_count, .batch_count = sum->batch_count};
    hash_common_rules(&print.unit_hash, &units.ranking);
    uint64_t index = 0, hashed_key = UINT64_MAX;
    for (sample some = {units.unit_count, MOST_UNITS, 0}; draw(&some, &index);) {
        const nq_star_unit unit = nq_star_unit_at(&units, index);
        if (unit.key != hashed_key)
            hash_key(&print.unit_hash, &unit, size);
        hashed_key = unit.key;
        hash_unit(&print.unit_hash, &unit);
    }
    for (sample some = {sum->batch_count, MOST_UNITS, 0}; draw(&some, &index);) {
        nq_batch batch = sum_batch(sum, index);
        hash_batch(&print, batch.first_unit, batch.unit_count, batch.cost);
    }
    sum_close(sum);
    nq_star_units_free(&units);
    return print;
}
