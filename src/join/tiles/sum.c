/* join/2 as a sum. */
#include <stdlib.h>

#include "join/tiles/workspace.h"

static const nq_star_units *units_of(const nq_sum *sum)
{
    return &((const nq_tiles_sum *)sum)->units;
}

static uint64_t count_pieces(const nq_sum *sum, uint64_t index)
{
    const nq_star_unit unit = nq_star_unit_at(units_of(sum), index);
    return star_piece_count(&unit, units_of(sum)->ranking.size);
}

static nq_piece label_piece(const nq_sum *sum, uint64_t index, uint64_t number)
{
    const nq_star_unit unit = nq_star_unit_at(units_of(sum), index);
    const nq_star_piece piece = nq_star_piece_at(&unit, units_of(sum)->ranking.size, number);
    return (nq_piece){.even_columns = piece.even_columns,
                      .row_turn = piece.row_turn,
                      .column_turn = piece.column_turn};
}

static nq_status recount_piece(const nq_sum *sum, uint64_t index, uint64_t number,
                               const nq_stop_flag *stop, nq_u128 *value)
{
    const nq_ranking *ranking = &units_of(sum)->ranking;
    const nq_star_unit unit = nq_star_unit_at(units_of(sum), index);
    return nq_recount_star_piece(ranking, &unit, nq_star_piece_at(&unit, ranking->size, number),
                                 stop, value);
}

/* `pieces` may be NULL. */
static nq_status add_up_plainly(const nq_sum *sum, uint64_t index, const nq_stop_flag *stop,
                                nq_u128 *pieces, nq_u128 *value)
{
    nq_status status = NQ_OK;
    *value = 0;
    for (uint64_t i = 0, count = count_pieces(sum, index); i < count && status == NQ_OK; i++) {
        nq_u128 piece = 0;
        status = recount_piece(sum, index, i, stop, &piece);
        *value += piece;
        if (pieces)
            pieces[i] = piece;
    }
    return status;
}

static nq_status count_unit(const nq_sum *sum, void *scratch, const nq_assignment *assignment,
                            nq_u128 *value)
{
    const nq_star_units *units = units_of(sum);
    const nq_star_unit unit = nq_star_unit_at(units, assignment->unit);
    const int size = units->ranking.size, white = white_queens(unit.key, size);
    *value = 0;
    if (!unit.set_counts[EVEN] || !unit.set_counts[ODD])
        return NQ_OK;
    /* A star needs two queens in each quarter. Only boards up to size 13 can have fewer. */
    if (white < 4 || size - white < 4)
        return assignment->part ? NQ_OK
                                : add_up_plainly(sum, assignment->unit, assignment->stop,
                                                 assignment->pieces, value);
    return nq_count_tiles((const nq_tiles_sum *)sum, &unit, scratch, assignment, value);
}

static nq_status recount_unit(const nq_sum *sum, uint64_t index, const nq_stop_flag *stop,
                              nq_u128 *value)
{
    return add_up_plainly(sum, index, stop, NULL, value);
}

static nq_batch batch(const nq_sum *sum, uint64_t index)
{
    const int size = units_of(sum)->ranking.size;
    const nq_star_unit unit = nq_star_unit_at(units_of(sum), index);
    const uint64_t cost = nq_star_unit_cost(&unit, size);
    const double effort = (double)cost * nq_star_effort_per_cost(size, unit.key);
    return (nq_batch){
        .first_unit = index, .unit_count = 1, .cost = cost, .effort = 1 + (uint64_t)effort};
}

static nq_unit_label label(const nq_sum *sum, uint64_t index)
{
    const nq_star_unit unit = nq_star_unit_at(units_of(sum), index);
    const bool has_one_star = turn_count(units_of(sum)->ranking.size) > 1;
    return (nq_unit_label){.has_key = true,
                           .key = unit.key,
                           .weight = unit.weight,
                           .even_columns = {has_one_star ? unit.even_stars->sets : NULL,
                                            (size_t)unit.set_counts[EVEN]},
                           .odd_columns = {unit.odd_star->sets, (size_t)unit.set_counts[ODD]}};
}

static unsigned weight_of(const nq_sum *sum, uint64_t index)
{
    return (unsigned)nq_star_unit_at(units_of(sum), index).weight;
}

static nq_unit_run units_of_key(const nq_sum *sum, uint32_t key)
{
    return nq_star_units_of_key(units_of(sum), key);
}

static void close_sum(nq_sum *sum)
{
    nq_tiles_sum *join = (nq_tiles_sum *)sum;
    nq_star_units_free(&join->units);
    free(join);
}

nq_status nq_tiles_open(int size, const nq_star_kernels *kernels, nq_join_tuning tuning,
                        const nq_cancel *cancel, nq_sum **sum)
{
    static const nq_sum_methods methods = {batch, count_unit, recount_unit, close_sum};
    static const nq_piece_methods pieces = {count_pieces, label_piece, recount_piece};
    nq_tiles_sum *join = malloc(sizeof *join);
    if (!join)
        return NQ_ERROR_MEMORY;
    *join = (nq_tiles_sum){.kernels = kernels, .tuning = tuning};
    nq_status status = nq_star_units_make(&join->units, size, cancel);
    if (status != NQ_OK) {
        close_sum(&join->sum);
        return status;
    }
    /* A unit is one tile at each turn, or on an odd board about a tile for each 128 sets of rows.
     * The least part is a quarter of such a tile, and the least rehearsal some tens of growths. */
    const int height = half_width(size, ODD);
    const int tile_turns = size % 2 ? (1 << height) / 128 : size;
    const bool is_large = size >= tuning.star.parts_from_size;
    join->sum =
        (nq_sum){.methods = &methods,
                 .definition = "join/2",
                 .unit_count = join->units.unit_count,
                 .batch_count = join->units.unit_count,
                 .most_parts = is_large ? 4 * (uint32_t)tile_turns : 1,
                 .most_rehearsals = is_large ? (size % 2 ? 2 : 8) * (uint32_t)tile_turns : 0,
                 .scratch_bytes = nq_tile_workspace_bytes(join),
                 .recount_bytes = 2 * sizeof(uint64_t) << height,
                 .weight_of = weight_of,
                 .label = label,
                 .units_of_key = units_of_key,
                 .pieces = &pieces};
    *sum = &join->sum;
    return NQ_OK;
}
