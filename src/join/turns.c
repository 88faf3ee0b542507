/* A turn moves every row down by one, and the bottom row to the top. Only the colour that owns that
 * row needs a new table: the other has merely moved. */
#include "join/turns.h"

#include "base/random.h"
#include "join/fill.h"
#include "join/multiply.h"
#include "join/spot_check.h"

typedef struct turning {
    nq_unit_state unit;
    nq_colour colours[2];
    const nq_table *tables[2]; /* by colour, for its rows as they are now */
    bool next_is_filled[2];    /* by colour: the second table of a pair waits */
    int turn, turns;
    int tables_filled; /* of turns + 1 */
    nq_share share;
} turning;

static int owner_of_bottom_row(const turning *r)
{
    return has_bit(colour_rows(&r->colours[WHITE]), r->unit.join->problem.size - 1) ? WHITE : BLACK;
}

/* Returns the colour whose row wrapped round. */
static int turn_rows(turning *r)
{
    int wrapping = owner_of_bottom_row(r), size = r->unit.join->problem.size;
    for (nq_colour *colour = r->colours; colour < r->colours + 2; colour++)
        for (int parity = EVEN; parity <= ODD; parity++)
            colour->rows[parity] = rotate_bits(colour->rows[parity], size);
    return wrapping;
}

/* The turns form a cycle, and the step that would close it is never taken. So the cycle starts
 * where that saves a table of white, which has the more queens. */
static void choose_first_turn(turning *r)
{
    while (r->turns > 1 && !has_bit(colour_rows(&r->colours[WHITE]), 0))
        turn_rows(r);
}

/* Whether the colour's bottom row wraps round within the turns that are left. */
static bool needs_another_table(const turning *r, int colour)
{
    uint32_t rows = colour_rows(&r->colours[colour]);
    return rows && r->turn + r->unit.join->problem.size - highest_bit(rows) < r->turns;
}

static nq_status renew_table(turning *r, int colour)
{
    nq_table *pair = r->unit.work->tables[colour];
    if (r->next_is_filled[colour]) {
        r->next_is_filled[colour] = false;
        r->tables[colour] = &pair[1];
        return NQ_OK;
    }
    bool paired = r->unit.work->has_pairs && !is_part(&r->unit) && needs_another_table(r, colour);
    nq_share share =
        share_of(r->share, r->tables_filled, r->tables_filled + 1 + paired, r->turns + 1);
    r->tables_filled += 1 + paired;
    r->next_is_filled[colour] = paired;
    r->tables[colour] = &pair[0];
    return nq_fill_tables(&r->unit, &r->colours[colour], paired, pair, share);
}

static nq_status add_up_turns(turning *r, uint64_t seed, nq_u128 *total)
{
    choose_first_turn(r);
    const bool checks = r->unit.join->tuning.spot_checks && !r->unit.rehearsal;
    const int checked_turn = checks ? (int)(seed % (uint64_t)r->turns) : -1;
    nq_status status = renew_table(r, WHITE);
    for (r->turn = 0; r->turn < r->turns && status == NQ_OK; r->turn++) {
        status = renew_table(r, r->turn == 0 ? BLACK : turn_rows(r));
        if (status == NQ_OK && r->turn == checked_turn)
            status = nq_spot_check(&r->unit, r->colours, r->tables, r->turns + 1, seed);
        if (status == NQ_OK && takes_next_stage(&r->unit))
            *total += nq_multiply_tables(&r->unit, r->colours, r->tables);
    }
    return status;
}

/* A part takes some of the even column sets, and so the same stretch of every table row. */
static nq_set_range places_of_part(const nq_selection *sets, const nq_assignment *assignment)
{
    if (assignment->is_rehearsal)
        return (nq_set_range){0, sets->count};
    uint64_t count = (uint64_t)sets->count;
    return (nq_set_range){(int)(count * assignment->part / assignment->part_count),
                          (int)(count * (assignment->part + 1) / assignment->part_count)};
}

nq_status nq_count_turns(const nq_join_sum *join, void *scratch, const nq_assignment *assignment,
                         nq_u128 *value)
{
    const nq_unit unit = nq_unit_at(&join->units, assignment->unit);
    const nq_orbit orbit = nq_orbit_of(&join->units.ranking, unit.white_rows);

    int table_side = nq_table_side(&join->units, count_bits(unit.white_rows & EVEN_BITS));
    nq_workspace *work = nq_workspace_in(scratch, &join->units.ranking, &join->tuning, table_side);

    const uint32_t white = unit.white_rows, black = white ^ first_bits(join->problem.size);
    nq_rehearsal rehearsal = {assignment->part_count, assignment->part};
    turning r = {.unit = {.join = join,
                          .work = work,
                          .stop = assignment->stop,
                          .white_sets = unit.columns,
                          .places = {places_of_part(&unit.columns[EVEN], assignment),
                                     {0, unit.columns[ODD].count}},
                          .rehearsal = assignment->is_rehearsal ? &rehearsal : NULL},
                 .colours = {{WHITE, {white & EVEN_BITS, white & ~EVEN_BITS}},
                             {BLACK, {black & ~EVEN_BITS, black & EVEN_BITS}}},
                 .turns = orbit.turns,
                 .share = {.progress = assignment->progress, .length = 1}};
    nq_u128 total = 0;
    if (r.turns && range_length(r.unit.places[EVEN]) && range_length(r.unit.places[ODD])) {
        uint64_t seed = scrambled(assignment->unit ^ (uint64_t)assignment->part << 40);
        nq_status status = add_up_turns(&r, seed, &total);
        if (status != NQ_OK)
            return status;
    }
    *value = total * (nq_u128)orbit.weight;
    return stop_requested(assignment->stop) ? NQ_CANCELLED : NQ_OK;
}
