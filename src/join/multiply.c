#include "join/multiply.h"

#include "join/recount.h"

uint64_t nq_recount_entry(const nq_unit_state *unit, const nq_colour *colour, int odd_place,
                          int even_place)
{
    const nq_problem *problem = &unit->join->problem;
    uint32_t columns = interleave_halves(unit->white_sets[EVEN].sets[even_place],
                                         unit->white_sets[ODD].sets[odd_place]);
    if (colour->colour == BLACK)
        columns ^= first_bits(problem->size);
    bool on_white = colour->rows[EVEN] & EVEN_BITS || colour->rows[ODD] & ~(uint32_t)EVEN_BITS;
    return nq_join_recount_colour(problem, on_white, colour_rows(colour), columns, unit->stop);
}

/* The products that the kernel left out. Sixteen bits fall short only on the largest boards. */
static nq_u128 saturated_products(const nq_unit_state *unit, const nq_colour colours[2],
                                  const nq_table *const tables[2], nq_set_range odd,
                                  nq_set_range even)
{
    nq_u128 sum = 0;
    for (int row = odd.first; row < odd.end && !stop_requested(unit->stop); row++)
        for (int place = even.first; place < even.end; place++) {
            uint64_t white = table_row(tables[WHITE], row)[place];
            uint64_t black = table_row(tables[BLACK], row)[place];
            if (!white || !black || (white != SATURATED && black != SATURATED))
                continue;
            if (white == SATURATED)
                white = nq_recount_entry(unit, &colours[WHITE], row, place);
            if (black == SATURATED)
                black = nq_recount_entry(unit, &colours[BLACK], row, place);
            sum += (nq_u128)white * black;
        }
    return sum;
}

/* The sets that tie with the key come last in their selection. */
static nq_set_range places_by_tie(const nq_unit_state *unit, int parity, bool tie)
{
    nq_set_range places = unit->places[parity];
    int untied = unit->white_sets[parity].untied;
    if (tie && places.first < untied)
        places.first = untied;
    if (!tie && places.end > untied)
        places.end = untied;
    return places;
}

nq_u128 nq_multiply_tables(const nq_unit_state *unit, const nq_colour colours[2],
                           const nq_table *const tables[2])
{
    const nq_join_sum *join = unit->join;
    nq_u128 sum = 0;
    for (int even_tie = 0; even_tie < 2; even_tie++)
        for (int odd_tie = 0; odd_tie < 2; odd_tie++) {
            nq_set_range even = places_by_tie(unit, EVEN, even_tie);
            nq_set_range odd = places_by_tie(unit, ODD, odd_tie);
            bool saturated = false;
            nq_u128 product =
                join->kernels->product(tables[WHITE], tables[BLACK], odd, even, &saturated);
            if (saturated && !unit->rehearsal)
                product += saturated_products(unit, colours, tables, odd, even);
            sum += product * (nq_u128)nq_column_weight(&join->units.ranking, even_tie, odd_tie);
        }
    return sum;
}
