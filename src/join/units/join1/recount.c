/* A unit's value straight from its definition, with no kernel and no saving. */
#include <stdlib.h>

#include "join/geometry/plain.h"
#include "join/units/join1/units.h"

typedef struct recount {
    const nq_ranking *ranking;
    const nq_selection *selected;
    uint64_t *weighted_white; /* by selected even and odd columns */
    nq_u128 total;
} recount;

/* NULL if the unit leaves these white columns out. */
static uint64_t *find_profile(const recount *self, uint32_t columns, int *weight)
{
    int place[2];
    for (int parity = 0; parity < 2; parity++) {
        const nq_selection *selected = &self->selected[parity];
        uint32_t set = gather_even_bits(columns >> parity);
        place[parity] = selected->place[set];
        if (place[parity] >= selected->count || selected->sets[place[parity]] != set)
            return NULL;
    }
    *weight = nq_column_weight(self->ranking, place[0] >= self->selected[0].untied,
                               place[1] >= self->selected[1].untied);
    return &self->weighted_white[place[0] * self->selected[1].count + place[1]];
}

static void note_white_placement(void *context, uint32_t columns)
{
    recount *self = context;
    int weight = 0;
    uint64_t *white = find_profile(self, columns, &weight);
    if (white)
        *white += (uint64_t)weight;
}

static void complete_black_placement(void *context, uint32_t columns)
{
    recount *self = context;
    int weight = 0;
    const uint64_t *white = find_profile(self, columns ^ first_bits(self->ranking->size), &weight);
    if (white)
        self->total += *white;
}

nq_status nq_recount_unit(const nq_problem *problem, const nq_units *units, uint64_t index,
                          const nq_stop_flag *stop, nq_u128 *value)
{
    nq_unit unit = nq_unit_at(units, index);
    nq_orbit orbit = nq_orbit_of(&units->ranking, unit.white_rows);
    recount self = {.ranking = &units->ranking, .selected = unit.columns};
    size_t profiles = (size_t)unit.columns[0].count * (size_t)unit.columns[1].count;
    uint32_t rows = unit.white_rows, all = first_bits(problem->size);

    for (int turn = 0; turn < orbit.turns; turn++, rows = rotate_bits(rows, problem->size)) {
        self.weighted_white = calloc(profiles + 1, sizeof *self.weighted_white);
        if (!self.weighted_white)
            return NQ_ERROR_MEMORY;
        nq_visit_colour(problem, true, rows, all, stop, note_white_placement, &self);
        nq_visit_colour(problem, false, rows ^ all, all, stop, complete_black_placement, &self);
        free(self.weighted_white);
    }
    *value = self.total * (nq_u128)orbit.weight;
    return stop_requested(stop) ? NQ_CANCELLED : NQ_OK;
}

static void note_odd_columns(void *counts, uint32_t columns)
{
    ((uint64_t *)counts)[gather_even_bits(columns >> 1)]++;
}

/* A turn moves each queen a row within its column, so after an odd number of turns white's queens
 * stand on black squares. */
nq_status nq_recount_piece(const nq_problem *problem, const nq_units *units, uint64_t index,
                           int turn, int even_place, const nq_stop_flag *stop, nq_u128 *value)
{
    const nq_unit unit = nq_unit_at(units, index);
    const nq_selection *even = &unit.columns[EVEN], *odd = &unit.columns[ODD];
    const uint32_t all_odd = first_bits(half_width(problem->size, ODD));
    uint64_t *white = calloc(2 * ((size_t)all_odd + 1), sizeof *white);
    if (!white)
        return NQ_ERROR_MEMORY;
    uint64_t *black = white + all_odd + 1;
    const uint32_t rows = turned(unit.white_rows, turn, problem->size);
    const uint32_t columns = interleave_halves(even->sets[even_place], all_odd);
    nq_visit_colour(problem, turn % 2 == 0, rows, columns, stop, note_odd_columns, white);
    nq_visit_colour(problem, turn % 2 == 1, rows ^ first_bits(problem->size), columns ^ EVEN_BITS,
                    stop, note_odd_columns, black);
    *value = 0;
    for (int place = 0; place < odd->count; place++)
        *value += (nq_u128)white[odd->sets[place]] * black[odd->sets[place] ^ all_odd] *
                  (nq_u128)nq_column_weight(&units->ranking, even_place >= even->untied,
                                            place >= odd->untied);
    *value *= (nq_u128)nq_orbit_of(&units->ranking, unit.white_rows).weight;
    free(white);
    return stop_requested(stop) ? NQ_CANCELLED : NQ_OK;
}
