/* From the two colours' tables to a number of solutions. */
#include "join/turns/turns.h"

#include "join/geometry/plain.h"

uint64_t nq_recount_entry(const nq_row_turn *turn, int colour, int odd_place, int even_place)
{
    const nq_problem *problem = turn->join.problem;
    uint32_t columns = interleave_halves(turn->white_sets[EVEN].sets[even_place],
                                         turn->white_sets[ODD].sets[odd_place]);
    if (colour == BLACK)
        columns ^= first_bits(problem->size);
    bool on_white =
        turn->rows[colour][EVEN] & EVEN_BITS || turn->rows[colour][ODD] & ~(uint32_t)EVEN_BITS;
    return nq_count_colour_plainly(problem, on_white, colour_rows(turn, colour), columns,
                                   turn->join.stop);
}

/* Sixteen bits fall short only on the largest boards. */
static nq_u128 exact_product(const nq_row_turn *turn, int row, int place)
{
    uint64_t white = table_row(turn->tables[WHITE], row)[place];
    uint64_t black = table_row(turn->tables[BLACK], row)[place];
    if (white == SATURATED && black)
        white = nq_recount_entry(turn, WHITE, row, place);
    if (black == SATURATED && white)
        black = nq_recount_entry(turn, BLACK, row, place);
    return (nq_u128)white * black;
}

/* The products that the kernel left out. */
static nq_u128 saturated_products(const nq_row_turn *turn, nq_set_range odd, nq_set_range even)
{
    nq_u128 sum = 0;
    for (int row = odd.first; row < odd.end && !stop_requested(turn->join.stop); row++)
        for (int place = even.first; place < even.end; place++)
            if (table_row(turn->tables[WHITE], row)[place] == SATURATED ||
                table_row(turn->tables[BLACK], row)[place] == SATURATED)
                sum += exact_product(turn, row, place);
    return sum;
}

/* The sets that tie with the key come last in their selection. */
static nq_set_range places_by_tie(const nq_row_turn *turn, int parity, bool tie)
{
    nq_set_range places = turn->places[parity];
    int untied = turn->white_sets[parity].untied;
    if (tie && places.first < untied)
        places.first = untied;
    if (!tie && places.end > untied)
        places.end = untied;
    return places;
}

nq_u128 nq_multiply_tables(const nq_row_turn *turn)
{
    nq_u128 sum = 0;
    for (int even_tie = 0; even_tie < 2; even_tie++)
        for (int odd_tie = 0; odd_tie < 2; odd_tie++) {
            nq_set_range even = places_by_tie(turn, EVEN, even_tie);
            nq_set_range odd = places_by_tie(turn, ODD, odd_tie);
            bool saturated = false;
            nq_u128 product = turn->join.kernels->product(turn->tables[WHITE], turn->tables[BLACK],
                                                          odd, even, &saturated);
            if (saturated && !turn->join.rehearsal)
                product += saturated_products(turn, odd, even);
            sum += product * (nq_u128)nq_column_weight(turn->ranking, even_tie, odd_tie);
        }
    return sum;
}

void nq_multiply_into_pieces(const nq_row_turn *turn, int weight, nq_u128 *pieces)
{
    const nq_selection *odd = &turn->white_sets[ODD];
    for (int row = 0; row < odd->count && !stop_requested(turn->join.stop); row++)
        for (int tie = 0; tie < 2; tie++) {
            const unsigned points =
                (unsigned)(weight * nq_column_weight(turn->ranking, tie, row >= odd->untied));
            const nq_set_range places = places_by_tie(turn, EVEN, tie);
            for (int place = places.first; place < places.end; place++)
                pieces[place] += exact_product(turn, row, place) * points;
        }
}
