/* join/1 as a sum. */
#include <stdlib.h>

#include "join/turns/turns.h"

static nq_status count_unit(const nq_sum *sum, void *scratch, const nq_assignment *assignment,
                            nq_u128 *value)
{
    return nq_count_turns((const nq_turns_sum *)sum, scratch, assignment, value);
}

static nq_status recount_unit(const nq_sum *sum, uint64_t index, const nq_stop_flag *stop,
                              nq_u128 *value)
{
    const nq_turns_sum *join = (const nq_turns_sum *)sum;
    return nq_recount_unit(&join->problem, &join->units, index, stop, value);
}

static nq_batch batch(const nq_sum *sum, uint64_t index)
{
    const nq_units *units = &((const nq_turns_sum *)sum)->units;
    uint32_t key;
    nq_batch found = nq_batch_at(units, index, &key);
    const int size = units->ranking.size;
    if (units->ranking.symmetry != SYMMETRY_NONE)
        found.effort = (uint64_t)((double)found.cost * nq_effort_per_cost(size, key) +
                                  found.unit_count * nq_listing_effort(size));
    return found;
}

static nq_unit_label label(const nq_sum *sum, uint64_t index)
{
    const nq_units *units = &((const nq_turns_sum *)sum)->units;
    uint32_t white_rows = nq_white_rows_at(units, index);
    nq_orbit orbit = nq_orbit_of(&units->ranking, white_rows);
    return (nq_unit_label){.has_key = true,
                           .key = gather_even_bits(white_rows),
                           .white_rows = white_rows,
                           .turns = orbit.turns,
                           .weight = orbit.weight};
}

static unsigned weight_of(const nq_sum *sum, uint64_t index)
{
    const nq_units *units = &((const nq_turns_sum *)sum)->units;
    return (unsigned)nq_orbit_of(&units->ranking, nq_white_rows_at(units, index)).weight;
}

static nq_unit_run units_of_key(const nq_sum *sum, uint32_t key)
{
    return nq_units_of_key(&((const nq_turns_sum *)sum)->units, key);
}

static uint64_t count_pieces(const nq_sum *sum, uint64_t index)
{
    const nq_units *units = &((const nq_turns_sum *)sum)->units;
    const nq_unit unit = nq_unit_at(units, index);
    return (uint64_t)nq_orbit_of(&units->ranking, unit.white_rows).turns *
           (uint64_t)unit.columns[EVEN].count;
}

static nq_piece label_piece(const nq_sum *sum, uint64_t index, uint64_t piece)
{
    const nq_selection even = nq_unit_at(&((const nq_turns_sum *)sum)->units, index).columns[EVEN];
    return (nq_piece){.even_columns = even.sets[piece % (uint64_t)even.count],
                      .row_turn = (int)(piece / (uint64_t)even.count)};
}

static nq_status recount_piece(const nq_sum *sum, uint64_t index, uint64_t piece,
                               const nq_stop_flag *stop, nq_u128 *value)
{
    const nq_turns_sum *join = (const nq_turns_sum *)sum;
    const uint64_t sets = (uint64_t)nq_unit_at(&join->units, index).columns[EVEN].count;
    return nq_recount_piece(&join->problem, &join->units, index, (int)(piece / sets),
                            (int)(piece % sets), stop, value);
}

static void close_sum(nq_sum *sum)
{
    nq_turns_sum *join = (nq_turns_sum *)sum;
    for (int parity = EVEN; parity <= ODD; parity++)
        nq_twins_free(&join->twins[parity]);
    nq_units_free(&join->units);
    free(join);
}

static nq_workspace_shape largest_shape(const nq_units *units)
{
    nq_workspace_shape largest = nq_turns_shape(units, 0);
    for (int key_size = 1; key_size <= MAX_WIDTH; key_size++) {
        nq_workspace_shape shape = nq_turns_shape(units, key_size);
        largest = shape.table_side > largest.table_side ? shape : largest;
    }
    return largest;
}

/* A rehearsal should meet about one chunk of a table of the colour with more queens. On an even
 * board that colour has a pair of tables for every four turns, and twins leave two sets in three.
 */
static uint32_t most_rehearsals(const nq_ranking *ranking, size_t side)
{
    size_t heavy_fills = ranking->symmetry == SYMMETRY_EVEN ? (size_t)ranking->size / 4 : 1;
    return (uint32_t)(heavy_fills * side * 2 / 3 / MAX_CHUNK_SETS);
}

static nq_status prepare(nq_turns_sum *join)
{
    const nq_units *units = &join->units;
    nq_status status = nq_units_make(&join->units, &join->problem);
    for (int parity = EVEN; parity <= ODD && units->ranking.symmetry == SYMMETRY_EVEN; parity++)
        if (status == NQ_OK)
            status = nq_twins_make(&join->twins[parity], &units->catalogs[EVEN_COLUMNS + parity],
                                   units->ranking.size / 2, parity);
    if (status == NQ_OK &&
        nq_workspace_least_bytes(&join->tuning, largest_shape(units)) > join->tuning.budget_bytes)
        return NQ_ERROR_MEMORY;
    return status;
}

nq_status nq_turns_open(const nq_problem *problem, const nq_join_kernels *kernels,
                        nq_join_tuning tuning, nq_sum **sum)
{
    static const nq_sum_methods methods = {batch, count_unit, recount_unit, close_sum};
    static const nq_piece_methods pieces = {count_pieces, label_piece, recount_piece};
    nq_turns_sum *join = malloc(sizeof *join);
    if (!join)
        return NQ_ERROR_MEMORY;
    *join = (nq_turns_sum){.problem = *problem, .kernels = kernels, .tuning = tuning};
    nq_status status = prepare(join);
    if (status != NQ_OK) {
        close_sum(&join->sum);
        return status;
    }
    const int side = largest_shape(&join->units).table_side;
    join->sum = (nq_sum){.methods = &methods,
                         .definition = "join/1",
                         .unit_count = join->units.unit_count,
                         .batch_count = join->units.batch_count,
                         .most_parts = has_large_tables(&tuning)
                                           ? (uint32_t)(side / tuning.prefix.fewest_sets_in_a_part)
                                           : 1,
                         .most_rehearsals = most_rehearsals(&join->units.ranking, (size_t)side),
                         .scratch_bytes = tuning.budget_bytes,
                         .recount_bytes = (size_t)side * (size_t)side * sizeof(uint64_t),
                         .weight_of = weight_of,
                         .label = label,
                         .units_of_key = units_of_key,
                         .pieces = &pieces};
    *sum = &join->sum;
    return NQ_OK;
}
