/* A tile is a star of even columns and a star of odd ones. Both colours then have a star to share
 * their growths, each across the other's lanes:
 *
 *                        odd columns
 *                       O0  O1  O2 ...
 *                 E0  [ white: lanes on E0 ]      black: lanes on what O1 leaves,
 *        even     E1        |                            and pairs in what each E leaves
 *        columns  E2        |
 *
 * Each growth gives the entries for all sets of odd rows. The tile sweeps through the turns of the
 * columns, grows again whatever a turn has changed, and multiplies the two colours.
 */
#include "base/random.h"
#include "join/tiles/meeting.h"
#include "join/tiles/workspace.h"

typedef struct tiling {
    const nq_tiles_sum *join;
    const nq_star_unit *unit;
    const nq_assignment *assignment;
    nq_tile_workspace *work;
    nq_set_range even_sets, steps; /* that the assignment takes */
    nq_side sides[2];
    uint32_t steps_of_odd_set[MAX_STAR_SETS];
    uint64_t meetings, check_period; /* the former starts at random */
    nq_u128 total;
} tiling;

/* Some of a star of even columns. */
typedef struct tile {
    const nq_column_star *star;
    nq_set_range sets;
    int first_number; /* of the star's first set among the unit's */
} tile;

static nq_set_range share_of_range(int count, uint32_t first, uint32_t end, uint32_t shares)
{
    return (nq_set_range){(int)((uint64_t)count * first / shares),
                          (int)((uint64_t)count * end / shares)};
}

/* A part takes an arc: some turns of the columns. With more parts than turns, the parts from
 * `first` to just before `end` have the same single turn, and share out its even sets. */
static void choose_part(tiling *self, int steps)
{
    const nq_assignment *assignment = self->assignment;
    const uint32_t parts = assignment->is_rehearsal ? 1 : assignment->part_count;
    const uint32_t part = assignment->part % parts;
    const uint32_t arcs = parts < (uint32_t)steps ? parts : (uint32_t)steps,
                   arc = part * arcs / parts;
    const uint32_t first = (arc * parts + arcs - 1) / arcs,
                   end = ((arc + 1) * parts + arcs - 1) / arcs;
    self->steps = share_of_range(steps, arc, arc + 1, arcs);
    self->even_sets =
        share_of_range(self->unit->set_counts[EVEN], part - first, part - first + 1, end - first);
}

/* Sets the fields that are the same in all of the unit's tiles. */
static void prepare_sides(tiling *self, nq_rehearsal *rehearsal)
{
    const int size = self->join->units.ranking.size;
    const nq_column_star *star = self->unit->odd_star;
    nq_side *white = &self->sides[WHITE], *black = &self->sides[BLACK];
    white->base = interleave_halves(0, star->base);
    white->pair_count = black->lane_set_count = self->unit->set_counts[ODD];
    for (int colour = WHITE; colour <= BLACK; colour++) {
        nq_side *side = &self->sides[colour];
        side->join =
            (nq_star_join){self->join->kernels, &self->join->tuning, &self->work->growth_memory,
                           self->assignment->stop, &self->work->fertility[colour]};
        side->rehearsal = rehearsal;
        side->sweep = sweep_from(white->base, size);
        side->rows = &self->work->rows.colours[colour];
        side->window_entries = self->work->rows.window_entries;
        side->shares_strips = colour == WHITE && side->sweep.steps == 1;
    }
    for (int i = 0; i < white->pair_count; i++) {
        const uint32_t columns = interleave_halves(0, star->sets[i]);
        white->pairs[i] = columns ^ white->base;
        black->lane_sets[i] = columns ^ (first_bits(size) & ~(uint32_t)EVEN_BITS);
        self->steps_of_odd_set[i] = steps_of(white->sweep, nq_counted_turns(columns, size));
    }
}

static void start_tile(tiling *self, tile now)
{
    nq_side *white = &self->sides[WHITE], *black = &self->sides[BLACK];
    const uint32_t even_lines = first_bits(white->sweep.size) & EVEN_BITS;
    black->base = spread_to_even_bits(now.star->base);
    white->lane_set_count = black->pair_count = range_length(now.sets);
    for (int even = 0; even < white->lane_set_count; even++) {
        white->lane_sets[even] = spread_to_even_bits(now.star->sets[now.sets.first + even]);
        black->pairs[even] = white->lane_sets[even] ^ even_lines ^ black->base;
        for (int odd = 0; odd < white->pair_count; odd++)
            white->wanted_steps[even][odd] = black->wanted_steps[odd][even] =
                self->steps_of_odd_set[odd];
    }
    for (int colour = WHITE; colour <= BLACK; colour++)
        nq_side_start(&self->sides[colour], self->work->strips[colour], self->work->strip_room);
}

/* Every unit or part has a spot check, and a large one has them at a steady rate. */
static void space_checks(tiling *self)
{
    const nq_join_tuning *tuning = &self->join->tuning;
    if (tuning->size < tuning->spot_checks_from_size || self->assignment->is_rehearsal)
        return;
    uint64_t meetings = 0;
    for (int odd = 0; odd < self->unit->set_counts[ODD]; odd++)
        meetings += (uint64_t)count_bits(self->steps_of_odd_set[odd] & first_bits(self->steps.end) &
                                         ~first_bits(self->steps.first));
    meetings *= (uint64_t)range_length(self->even_sets);
    const uint64_t affordable =
        (uint64_t)tuning->star.products_per_spot_check /
        (self->work->rows.window_entries * (uint64_t)count_bits(self->work->rows.turns));
    self->check_period = affordable < meetings ? affordable + 1 : meetings;
    self->meetings =
        scrambled(self->assignment->unit ^ (uint64_t)self->assignment->part << 40) >> 1;
}

static nq_status meet(tiling *self, tile now, const nq_meeting *at)
{
    if (self->check_period && ++self->meetings % self->check_period == 0 &&
        !nq_entries_agree(at, self->meetings))
        return stop_requested(self->assignment->stop) ? NQ_CANCELLED : NQ_ERROR_CHECK;

    const nq_star_unit *unit = self->unit;
    const nq_sweep sweep = self->sides[WHITE].sweep;
    const int even_set = now.sets.first + at->even_set;
    const int weight =
        unit->weight *
        nq_column_weight(&self->join->units.ranking,
                         now.star->grades[even_set] == unit->least_grades[EVEN],
                         unit->odd_star->grades[at->odd_set] == unit->least_grades[ODD]);
    for (uint32_t turns = at->rows->turns; turns; turns &= turns - 1) {
        const nq_u128 value = nq_multiply_windows(at, lowest_bit(turns)) * (nq_u128)weight;
        self->total += value;
        if (self->assignment->pieces)
            self->assignment
                ->pieces[star_piece_number(sweep.size, now.first_number + even_set,
                                           turn_at(sweep, at->step), lowest_bit(turns))] += value;
    }
    return NQ_OK;
}

/* White goes last, so that each of its lane sets is multiplied while it is cached. */
static nq_status take_step(tiling *self, tile now, int step, nq_share share)
{
    nq_side *white = &self->sides[WHITE], *black = &self->sides[BLACK];
    const int growths = black->lane_set_count + white->lane_set_count;
    nq_status status = NQ_OK;
    for (int odd = 0; odd < black->lane_set_count && status == NQ_OK; odd++) {
        report_start(share_of(share, odd, odd + 1, growths));
        status = nq_side_reach(black, odd, step, self->steps.end);
    }
    nq_meeting at = {self->unit, &self->work->rows, self->sides, .step = step};
    for (; at.even_set < white->lane_set_count && status == NQ_OK; at.even_set++) {
        report_start(share_of(share, black->lane_set_count + at.even_set, growths, growths));
        status = nq_side_reach(white, at.even_set, step, self->steps.end);
        if (!takes_next_stage(white->rehearsal))
            continue;
        for (at.odd_set = 0; at.odd_set < white->pair_count && status == NQ_OK; at.odd_set++)
            if (has_bit(self->steps_of_odd_set[at.odd_set], step))
                status = meet(self, now, &at);
        if (status == NQ_OK && stop_requested(self->assignment->stop))
            status = NQ_CANCELLED;
    }
    return status;
}

static nq_status count_tile(tiling *self, tile now)
{
    const int done = now.first_number + now.sets.first - self->even_sets.first;
    const nq_share whole = {.progress = self->assignment->progress, .length = 1};
    const nq_share share =
        share_of(whole, done, done + range_length(now.sets), range_length(self->even_sets));
    start_tile(self, now);
    nq_status status = NQ_OK;
    for (int i = 0, steps = range_length(self->steps); i < steps && status == NQ_OK; i++)
        status = take_step(self, now, self->steps.first + i, share_of(share, i, i + 1, steps));
    return status;
}

static nq_status count_tiles(tiling *self)
{
    const nq_star_unit *unit = self->unit;
    nq_status status = NQ_OK;
    for (int index = 0, number = 0; index < unit->even_star_count && status == NQ_OK; index++) {
        const nq_column_star *star = &unit->even_stars[index];
        const int count = sets_from_grade(star, unit->least_grades[EVEN]);
        const int first = self->even_sets.first - number, end = self->even_sets.end - number;
        const tile next = {star, {first > 0 ? first : 0, end < count ? end : count}, number};
        if (range_length(next.sets) > 0)
            status = count_tile(self, next);
        number += count;
    }
    return status;
}

nq_status nq_count_tiles(const nq_tiles_sum *join, const nq_star_unit *unit, void *scratch,
                         const nq_assignment *assignment, nq_u128 *value)
{
    nq_rehearsal rehearsal = {assignment->part_count, assignment->part};
    tiling self = {join, unit, assignment, .work = scratch};
    nq_status status = nq_tile_workspace_enter(self.work, join, unit);
    if (status == NQ_OK) {
        prepare_sides(&self, assignment->is_rehearsal ? &rehearsal : NULL);
        choose_part(&self, self.sides[WHITE].sweep.steps);
        space_checks(&self);
        status = count_tiles(&self);
    }
    nq_tile_workspace_leave(self.work);
    *value = self.total;
    return status;
}
