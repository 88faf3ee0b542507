/* The join engine as a sum. */
#include <stdlib.h>

#include "join/recount.h"
#include "join/turns.h"

static nq_status count_unit(const nq_sum *sum, void *scratch, const nq_assignment *assignment,
                            nq_u128 *value)
{
    return nq_count_turns((const nq_join_sum *)sum, scratch, assignment, value);
}

static nq_status recount_unit(const nq_sum *sum, uint64_t index, const nq_stop_flag *stop,
                              nq_u128 *value)
{
    const nq_join_sum *join = (const nq_join_sum *)sum;
    return nq_join_recount_unit(&join->problem, &join->units, index, stop, value);
}

static nq_batch batch(const nq_sum *sum, uint64_t index)
{
    return nq_batch_at(&((const nq_join_sum *)sum)->units, index);
}

static nq_row_set row_set(const nq_sum *sum, uint64_t index)
{
    const nq_units *units = &((const nq_join_sum *)sum)->units;
    uint32_t white_rows = nq_unit_at(units, index).white_rows;
    nq_orbit orbit = nq_orbit_of(&units->ranking, white_rows);
    return (nq_row_set){white_rows, orbit.turns, orbit.weight};
}

static void close_sum(nq_sum *sum)
{
    nq_units_free(&((nq_join_sum *)sum)->units);
    free(sum);
}

int nq_table_side(const nq_units *units, int key_size)
{
    int odd_size = key_size - units->ranking.size % 2;
    int even = nq_catalog_select(&units->catalogs[EVEN_COLUMNS], key_size, 0).count;
    int odd =
        odd_size < 0 ? 0 : nq_catalog_select(&units->catalogs[ODD_COLUMNS], odd_size, 0).count;
    return even > odd ? even : odd > 0 ? odd : 1;
}

static int largest_table_side(const nq_units *units)
{
    int largest = 1;
    for (int key_size = 0; key_size <= MAX_WIDTH; key_size++) {
        int side = nq_table_side(units, key_size);
        largest = side > largest ? side : largest;
    }
    return largest;
}

/* Each part lists the probes afresh, which takes about as long as matching this many sets. */
enum { FEWEST_SETS_IN_A_PART = 16 };

/* A rehearsal should meet about one chunk of a table of the colour with more queens. On an even
 * board that colour has a pair of tables for every four turns, and twins leave two sets in three.
 */
static uint32_t most_rehearsals(const nq_ranking *ranking, size_t side)
{
    size_t heavy_fills = ranking->symmetry == SYMMETRY_EVEN ? (size_t)ranking->size / 4 : 1;
    return (uint32_t)(heavy_fills * side * 2 / 3 / MAX_CHUNK_SETS);
}

nq_status nq_join_open_tuned(const nq_problem *problem, const nq_join_kernels *kernels,
                             nq_join_tuning tuning, nq_sum **sum)
{
    static const nq_sum_methods methods = {batch, count_unit, recount_unit, close_sum};
    nq_join_sum *join = malloc(sizeof *join);
    if (!join)
        return NQ_ERROR_MEMORY;
    *join = (nq_join_sum){.problem = *problem, .kernels = kernels, .tuning = tuning};
    if (nq_units_make(&join->units, problem) != NQ_OK) {
        close_sum(&join->sum);
        return NQ_ERROR_MEMORY;
    }
    size_t side = (size_t)largest_table_side(&join->units);
    if (nq_workspace_fixed_bytes(&join->units.ranking, &tuning, (int)side) >= tuning.budget_bytes) {
        close_sum(&join->sum);
        return NQ_ERROR_MEMORY;
    }
    join->sum =
        (nq_sum){.methods = &methods,
                 .definition = "join/1",
                 .unit_count = join->units.unit_count,
                 .batch_count = join->units.batch_count,
                 .most_parts = tuning.large_tables ? (uint32_t)side / FEWEST_SETS_IN_A_PART : 1,
                 .most_rehearsals = most_rehearsals(&join->units.ranking, side),
                 .scratch_bytes = tuning.budget_bytes,
                 .recount_bytes = side * side * sizeof(uint64_t),
                 .row_set = row_set};
    *sum = &join->sum;
    return NQ_OK;
}

nq_status nq_join_open(const nq_problem *problem, const nq_join_kernels *kernels, nq_caches caches,
                       nq_sum **sum)
{
    return nq_join_open_tuned(problem, kernels, nq_usual_tuning(problem->size, caches.level2_bytes),
                              sum);
}

nq_status nq_join_open_for_check(const nq_problem *problem, const nq_join_kernels *kernels,
                                 nq_sum **sum)
{
    nq_join_tuning tuning = nq_usual_tuning(problem->size, 0);
    tuning.large_tables = true;
    tuning.reuses_lists = false;
    tuning.arbitrary_seed = 1;
    return nq_join_open_tuned(problem, kernels, tuning, sum);
}

const nq_join_kernels *nq_join_kernels_for(nq_kernel kernel)
{
    return NQ_TABLE_FOR(nq_join_kernels, kernel);
}
