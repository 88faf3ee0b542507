#include "join/tiles/side.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Each of a pair's two columns wraps round once. */
enum { MOST_PLACINGS = 3 * MAX_STAR_SETS };

/* Where a pair's columns stand for some steps. */
typedef struct placing {
    nq_pair columns;
    int pair, first_step, last_step;
} placing;

/* The growths of a lane set for the steps from one wrap of its own columns, or the base's, to the
 * next. */
typedef struct column_run {
    int count;
    placing placings[MOST_PLACINGS];
    nq_pair pairs[MOST_PLACINGS];
    nq_passes passes;
} column_run;

void nq_side_start(nq_side *side, uint16_t *strips, size_t room)
{
    side->strips = strips;
    side->strip_entries = table_stride(side->rows->window_count * (int)side->window_entries);
    const size_t fitting = room / side->strip_entries / (size_t)side->lane_set_count;
    const size_t useful = (size_t)side->pair_count * (side->sweep.steps > 1 ? 2 : 1);
    side->strips_per_lane_set = (int)(fitting < useful ? fitting : useful);
    assert(side->strips_per_lane_set >= side->pair_count);
    memset(side->grown_until, 0, sizeof side->grown_until);
}

static nq_column column_at(int row_position, int column_position)
{
    return (nq_column){(uint32_t)(row_position + column_position) / 2,
                       (uint32_t)(row_position - column_position + 4 * NQ_MAX_SIZE) / 2};
}

static nq_pair columns_of_pair(const nq_side *side, int pair, int step)
{
    const int one = position_at(side->sweep, step, lowest_bit(side->pairs[pair])) / 2;
    const int other = position_at(side->sweep, step, highest_bit(side->pairs[pair])) / 2;
    return one < other ? (nq_pair){one, other, 0} : (nq_pair){other, one, 0};
}

/* Early placings reach furthest to the right and late ones to the left, so passes take them in
 * order. */
static void insert_placing(column_run *run, placing added)
{
    placing *at = &run->placings[run->count++];
    for (; at > run->placings &&
           at[-1].first_step + at[-1].last_step > added.first_step + added.last_step;
         at--)
        *at = at[-1];
    *at = added;
}

/* False if the steps need more strips or passes than there are. */
static bool lay_out_run(const nq_side *side, int lane_set, int step, int end, column_run *run)
{
    run->count = 0;
    for (int pair = 0; pair < side->pair_count; pair++)
        for (int first = step, next; first < end; first = next) {
            next = next_wrap(side->sweep, first, end, side->pairs[pair]);
            if (side->wanted_steps[lane_set][pair] & first_bits(next) & ~first_bits(first))
                insert_placing(
                    run, (placing){columns_of_pair(side, pair, first), pair, first, next - 1});
        }
    for (int i = 0; i < run->count; i++)
        run->pairs[i] = run->placings[i].columns;
    return run->count <= side->strips_per_lane_set &&
           nq_pack_pairs(run->pairs, run->count, column_at(1, lowest_bit(side->pairs[0]) % 2),
                         side->join.kernels->pass_pairs, &run->passes);
}

/* Central queens attack the most squares, so placing them first leaves the fewest states. */
static int list_columns(nq_sweep sweep, int step, uint32_t lines, int row_position, nq_column *out)
{
    int positions[MAX_QUEENS], count = 0;
    const int twice_middle = 2 * edge_at(sweep, step) + sweep.size - 1;
    for (; lines; lines &= lines - 1) {
        const int position = position_at(sweep, step, lowest_bit(lines));
        int at = count++;
        assert(count <= MAX_QUEENS);
        for (; at && abs(2 * positions[at - 1] - twice_middle) > abs(2 * position - twice_middle);
             at--)
            positions[at] = positions[at - 1];
        positions[at] = position;
    }
    for (int i = 0; i < count; i++)
        out[i] = column_at(row_position, positions[i]);
    return count;
}

static nq_status grow_run(const nq_side *side, int lane_set, int step, const column_run *run)
{
    uint16_t *strips[MAX_TABLE_STRIDE] = {0};
    for (int i = 0; i < run->count; i++)
        strips[run->pairs[i].entry] = strip_at(side, lane_set, i);
    nq_star_table wanted = {.passes = &run->passes};
    list_columns(side->sweep, step, side->lane_sets[lane_set], 0, wanted.lane_columns);
    wanted.base_count = list_columns(side->sweep, step, side->base, 1, wanted.base);

    const nq_colour_rows *rows = side->rows;
    for (const nq_row_run *turns = rows->runs; turns < rows->runs + rows->run_count; turns++) {
        if (!takes_next_stage(side->rehearsal))
            continue;
        wanted.lane_rows = turns->lane_rows;
        wanted.route = turns->route;
        nq_table table;
        nq_status status = nq_grow_table(&side->join, &wanted, &table);
        if (status != NQ_OK)
            return status;
        for (int window = turns->first_window; window < turns->end_window; window++)
            side->join.kernels->spread(&table, rows->targets[window], side->window_entries, strips,
                                       (size_t)window * side->window_entries);
    }
    return NQ_OK;
}

nq_status nq_side_reach(nq_side *side, int lane_set, int step, int end)
{
    if (step < side->grown_until[lane_set])
        return NQ_OK;
    column_run run;
    end = next_wrap(side->sweep, step, end, side->lane_sets[lane_set] | side->base);
    while (!lay_out_run(side, lane_set, step, end, &run))
        end--;
    if (end == step) /* the workspace has room for a single step */
        return NQ_ERROR_MEMORY;
    side->grown_until[lane_set] = end;
    for (int i = 0; i < run.count; i++)
        for (int at = run.placings[i].first_step; at <= run.placings[i].last_step; at++)
            side->strip_of[lane_set][run.placings[i].pair][at] = (uint8_t)i;
    return run.count ? grow_run(side, lane_set, step, &run) : NQ_OK;
}
