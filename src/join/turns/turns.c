/* A turn moves every row down by one, and the bottom row to the top. Only the colour that owns that
 * row needs a new table: the other has merely moved. */
#include "join/turns/turns.h"

#include "base/random.h"

typedef struct turning {
    nq_row_turn now;
    nq_twins twins[2];      /* by parity; zero if the unit copies no entries */
    bool next_is_filled[2]; /* by colour: the second table of a pair waits */
    int turn, turns, weight;
    nq_u128 *pieces;   /* may be NULL; by turn and even set */
    int tables_filled; /* of turns + 1 */
    nq_share share;
} turning;

static bool is_part(const nq_row_turn *turn)
{
    return range_length(turn->places[EVEN]) < turn->white_sets[EVEN].count;
}

/* Returns the colour whose row wrapped round. */
static int turn_rows(nq_row_turn *turn)
{
    const int size = turn->join.problem->size;
    const int wrapping = has_bit(colour_rows(turn, WHITE), size - 1) ? WHITE : BLACK;
    for (int colour = WHITE; colour <= BLACK; colour++)
        for (int parity = EVEN; parity <= ODD; parity++)
            turn->rows[colour][parity] = rotate_bits(turn->rows[colour][parity], size);
    return wrapping;
}

/* The turns form a cycle, and the step that would close it is never taken. So the cycle starts
 * where that saves a table of white, which has the more queens. Pieces are numbered from turn 0. */
static void choose_first_turn(turning *r)
{
    while (r->turns > 1 && !r->pieces && !has_bit(colour_rows(&r->now, WHITE), 0))
        turn_rows(&r->now);
}

/* Whether the colour's bottom row wraps round within the turns that are left. */
static bool needs_another_table(const turning *r, int colour)
{
    uint32_t rows = colour_rows(&r->now, colour);
    return rows && r->turn + r->now.join.problem->size - highest_bit(rows) < r->turns;
}

static nq_status fill_tables(const turning *r, int colour, bool paired, nq_share share)
{
    const nq_row_turn *now = &r->now;
    const bool copies = r->twins[EVEN].reversed && count_bits(colour_rows(now, colour)) >=
                                                       now->join.tuning->prefix.twins_from_queens;
    nq_table_request request = {.paired = paired};
    for (int parity = EVEN; parity <= ODD; parity++) {
        request.rows[parity] = now->rows[colour][parity];
        request.sets[parity] = (nq_wanted_sets){
            .sets = now->white_sets[parity].sets,
            .count = now->white_sets[parity].count,
            .places = now->places[parity],
            .flip = colour == WHITE ? 0 : first_bits(half_width(now->ranking->size, parity)),
            .matched = copies ? r->twins[parity].matched[colour] : NULL};
    }
    nq_table *tables = now->join.work->tables[colour];
    nq_status status = nq_fill_tables(&now->join, &request, tables, share);
    for (int i = 0; i <= paired && status == NQ_OK && copies; i++)
        if (takes_next_stage(now->join.rehearsal))
            nq_copy_twins(&tables[i], colour, now->white_sets, r->twins);
    return status;
}

static nq_status renew_table(turning *r, int colour)
{
    const nq_workspace *work = r->now.join.work;
    const bool waits = r->next_is_filled[colour];
    const bool paired =
        !waits && work->has_pairs && !is_part(&r->now) && needs_another_table(r, colour);
    r->now.tables[colour] = &work->tables[colour][waits];
    r->next_is_filled[colour] = paired;
    if (waits)
        return NQ_OK;
    const int before = r->tables_filled;
    r->tables_filled += 1 + paired;
    return fill_tables(r, colour, paired,
                       share_of(r->share, before, r->tables_filled, r->turns + 1));
}

static nq_status add_up_turns(turning *r, uint64_t seed, nq_u128 *total)
{
    choose_first_turn(r);
    const nq_prefix_join *join = &r->now.join;
    const bool checks =
        join->problem->size >= join->tuning->spot_checks_from_size && !join->rehearsal;
    const int checked_turn = checks ? (int)(seed % (uint64_t)r->turns) : -1;
    nq_status status = renew_table(r, WHITE);
    for (r->turn = 0; r->turn < r->turns && status == NQ_OK; r->turn++) {
        status = renew_table(r, r->turn == 0 ? BLACK : turn_rows(&r->now));
        if (status == NQ_OK && r->turn == checked_turn)
            status = nq_spot_check(&r->now, r->turns + 1, seed);
        if (status == NQ_OK && takes_next_stage(join->rehearsal))
            *total += nq_multiply_tables(&r->now) * (nq_u128)r->weight;
        if (status == NQ_OK && r->pieces)
            nq_multiply_into_pieces(&r->now, r->weight,
                                    r->pieces +
                                        (size_t)r->turn * (size_t)r->now.white_sets[EVEN].count);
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

nq_workspace_shape nq_turns_shape(const nq_units *units, int key_size)
{
    int odd_size = key_size - units->ranking.size % 2;
    int even = nq_catalog_select(&units->catalogs[EVEN_COLUMNS], key_size, 0).count;
    int odd =
        odd_size < 0 ? 0 : nq_catalog_select(&units->catalogs[ODD_COLUMNS], odd_size, 0).count;
    return (nq_workspace_shape){.table_side = even > odd ? even
                                              : odd > 0  ? odd
                                                         : 1,
                                .rows_turn = units->ranking.symmetry == SYMMETRY_EVEN};
}

nq_status nq_count_turns(const nq_turns_sum *join, void *scratch, const nq_assignment *assignment,
                         nq_u128 *value)
{
    const nq_units *units = &join->units;
    const nq_unit unit = nq_unit_at(units, assignment->unit);
    const nq_orbit orbit = nq_orbit_of(&units->ranking, unit.white_rows);
    const uint32_t white = unit.white_rows, black = white ^ first_bits(join->problem.size);
    const nq_workspace_shape shape = nq_turns_shape(units, count_bits(white & EVEN_BITS));

    nq_rehearsal rehearsal = {assignment->part_count, assignment->part};
    turning r = {.now = {.join = {.problem = &join->problem,
                                  .is_empty_board = units->ranking.symmetry != SYMMETRY_NONE,
                                  .kernels = join->kernels,
                                  .tuning = &join->tuning,
                                  .work = nq_workspace_enter(scratch, &join->tuning, shape),
                                  .stop = assignment->stop,
                                  .rehearsal = assignment->is_rehearsal ? &rehearsal : NULL},
                         .ranking = &units->ranking,
                         .white_sets = unit.columns,
                         .places = {places_of_part(&unit.columns[EVEN], assignment),
                                    {0, unit.columns[ODD].count}},
                         .rows = {[WHITE] = {white & EVEN_BITS, white & ~EVEN_BITS},
                                  [BLACK] = {black & ~EVEN_BITS, black & EVEN_BITS}}},
                 .turns = orbit.turns,
                 .weight = orbit.weight,
                 .pieces = assignment->pieces,
                 .share = {.progress = assignment->progress, .length = 1}};
    /* A twin may lie in another part, so only whole units have them. */
    for (int parity = EVEN; parity <= ODD && shape.rows_turn && !is_part(&r.now); parity++)
        r.twins[parity] = nq_twins_select(
            &join->twins[parity], &units->catalogs[EVEN_COLUMNS + parity], &unit.columns[parity]);

    nq_u128 total = 0;
    nq_status status = NQ_OK;
    if (r.turns && range_length(r.now.places[EVEN]) && range_length(r.now.places[ODD]))
        status = add_up_turns(&r, scrambled(assignment->unit ^ (uint64_t)assignment->part << 40),
                              &total);
    nq_workspace_leave(r.now.join.work);
    *value = total;
    return status == NQ_OK && stop_requested(assignment->stop) ? NQ_CANCELLED : status;
}
