#include "join/roles.h"

#include <assert.h>
#include <stdlib.h>

static int top_row(uint32_t rows)
{
    return rows ? lowest_bit(rows) : 0;
}

static int middle_row(uint32_t rows)
{
    int sum = 0, count = count_bits(rows);
    for (; rows; rows &= rows - 1)
        sum += lowest_bit(rows);
    return count ? (2 * sum + count) / (2 * count) : 0;
}

static int spread(uint32_t rows, int middle)
{
    int squares = 0;
    for (; rows; rows &= rows - 1)
        squares += (lowest_bit(rows) - middle) * (lowest_bit(rows) - middle);
    return squares;
}

/* The suffix should have the outermost rows: their queens are the freest, and the later they are
 * placed, the fewer lanes there are to move. But a pair's quarters differ in the bottom row, and a
 * part saves work only if its even sets are the laned ones. Small tables cannot be transposed. */
static int choose_laned_parity(const nq_unit_state *unit, const nq_colour *colour, bool paired)
{
    const uint32_t *rows = colour->rows;
    if (paired)
        return rows[EVEN] < rows[ODD] ? EVEN : ODD;
    const nq_join_tuning *tuning = &unit->join->tuning;
    if (!tuning->large_tables || tuning->reuses_lists || is_part(unit))
        return EVEN;
    int middle = middle_row(colour_rows(colour));
    return spread(rows[EVEN], middle) <= spread(rows[ODD], middle) ? EVEN : ODD;
}

/* A quarter in the making. Rows are those of the whole board, and a wrapped one is negative. */
typedef struct quarter_builder {
    const nq_problem *problem;
    int parity, top_row, rows;
    nq_quarter *quarter;
} quarter_builder;

static quarter_builder start_quarter(const nq_problem *problem, const nq_colour *colour, int parity,
                                     nq_quarter *quarter)
{
    *quarter = (nq_quarter){.width = half_width(problem->size, parity),
                            .queens = count_bits(colour->rows[parity])};
    assert(quarter->queens <= MAX_QUEENS);
    return (quarter_builder){problem, parity, top_row(colour->rows[parity]), 0, quarter};
}

static void add_row(quarter_builder *builder, int row)
{
    uint32_t open = builder->problem->open[row < 0 ? row + builder->problem->size : row];
    builder->quarter->row[builder->rows] = (uint8_t)((row - builder->top_row) / 2);
    builder->quarter->open[builder->rows++] = (uint16_t)gather_even_bits(open >> builder->parity);
}

/* Rows near the middle go first, because their queens rule out the most. */
static void add_rows_outwards(quarter_builder *builder, uint32_t rows, int middle)
{
    for (uint32_t above = rows & first_bits(middle), below = rows ^ above; above | below;) {
        bool up = above && (!below || middle - highest_bit(above) <= lowest_bit(below) - middle);
        int row = up ? highest_bit(above) : lowest_bit(below);
        add_row(builder, row);
        above &= ~(1U << row);
        below &= ~(1U << row);
    }
}

/* Each quarter numbers its diagonals from its own top left square. */
static void find_attackers(nq_probing *probing, int rows_apart, int columns_apart)
{
    const int half = probing->half_size, none = no_diagonal(half);
    const int shift[2] = {
        [RISING] = (rows_apart + columns_apart) / 2, [FALLING] = (rows_apart - columns_apart) / 2};
    for (int direction = RISING; direction <= FALLING; direction++)
        for (int row = 0; row < quarter_rows(&probing->quarter); row++) {
            int shifted = probing->quarter.row[row] + shift[direction];
            uint8_t *bits = &probing->slice_of_square[direction][square_index(row, 0)];
            for (int column = 0; column < MAX_WIDTH; column++) {
                uint8_t number = (uint8_t)diagonal_number(direction, shifted, column, half);
                bits[column] =
                    (uint8_t)(number < none ? diagonal_bit(direction, number, half) : none);
            }
        }
}

/*     bit  47 ... 42   41 ... 35    34       33       32     31 ... 0
 *         [  zero    |  middle  | paired | parity | colour |  rows   ]
 *
 * On an empty board the rows count from the top one, since a quarter that only moved has the same
 * lists. */
static uint64_t quarter_cache_key(const nq_join_sum *join, const nq_colour *colour, int parity,
                                  bool paired, int middle)
{
    uint32_t rows = colour->rows[parity];
    int origin = join->units.ranking.symmetry == SYMMETRY_NONE ? 0 : top_row(rows);
    return (uint64_t)(middle - origin + NQ_MAX_SIZE) << 35 | (uint64_t)paired << 34 |
           (uint64_t)parity << 33 | (uint64_t)colour->colour << 32 | rows >> origin;
}

void nq_assign_roles(const nq_unit_state *unit, const nq_colour *colour, bool paired,
                     nq_roles *roles)
{
    const nq_join_sum *join = unit->join;
    const nq_problem *problem = &join->problem;
    const int parity = choose_laned_parity(unit, colour, paired);
    const uint32_t laned_rows = colour->rows[parity], probing_rows = colour->rows[!parity];
    roles->laned_parity = parity;

    quarter_builder laned = start_quarter(problem, colour, parity, &roles->laned);
    for (uint32_t rest = laned_rows; rest; rest &= rest - 1)
        add_row(&laned, lowest_bit(rest));
    roles->laned_cache_key = quarter_cache_key(join, colour, parity, false, laned.top_row);

    /* The lanes' middle is the better one, but makes the probes depend on the other quarter. */
    int middle = middle_row(join->tuning.reuses_lists ? probing_rows : laned_rows);
    quarter_builder probing = start_quarter(problem, colour, !parity, &roles->probing.quarter);
    if (paired) {
        int bottom = highest_bit(probing_rows);
        probing.quarter->paired = true;
        probing.top_row = bottom - problem->size;
        add_rows_outwards(&probing, probing_rows ^ 1U << bottom, middle);
        add_row(&probing, bottom);
        add_row(&probing, probing.top_row);
    } else {
        add_rows_outwards(&probing, probing_rows, middle);
    }
    roles->probing_cache_key = quarter_cache_key(join, colour, !parity, paired, middle);
    roles->probing.half_size = problem->size ? half_width(problem->size, EVEN) : 1;
    find_attackers(&roles->probing, probing.top_row - laned.top_row, parity == EVEN ? 1 : -1);
}
