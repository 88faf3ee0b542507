#include "join/units/symmetry.h"

nq_ranking nq_ranking_of(const nq_problem *problem)
{
    int size = problem->size;
    nq_ranking ranking = {.size = size, .symmetry = size % 2 ? SYMMETRY_ODD : SYMMETRY_EVEN};
    if (size == 0 || !nq_problem_is_empty_board(problem))
        ranking.symmetry = SYMMETRY_NONE;

    for (int row = 0; row < size; row++) {
        uint32_t white = problem->open[row] & white_columns(size, row);
        uint32_t black = problem->open[row] & ~white;
        ranking.can_be_white[EVEN_ROWS + row % 2] |= (uint32_t)(white != 0) << row / 2;
        ranking.can_be_black[EVEN_ROWS + row % 2] |= (uint32_t)(black != 0) << row / 2;
        for (int parity = 0; parity < 2; parity++) {
            ranking.can_be_white[EVEN_COLUMNS + parity] |= gather_even_bits(white >> parity);
            ranking.can_be_black[EVEN_COLUMNS + parity] |= gather_even_bits(black >> parity);
        }
    }
    return ranking;
}

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static uint32_t least_rotation_or_reversal(uint32_t set, int width)
{
    uint32_t least = set, reversed = reverse_bits(set, width);
    for (int turn = 0; turn < width; turn++) {
        set = rotate_bits(set, width);
        reversed = rotate_bits(reversed, width);
        least = smaller(least, smaller(set, reversed));
    }
    return least;
}

/* The rank ignores rotation too, so that all row sets of a unit keep the same columns. Mirrors swap
 * the colours, so white may be taken to have at least half the queens. */
static int even_board_rank(uint32_t set, int width)
{
    int excess = 2 * count_bits(set) - width;
    if (excess < 0)
        return UNRANKED;
    uint32_t least = least_rotation_or_reversal(set, width);
    if (excess == 0)
        least = smaller(least, least_rotation_or_reversal(set ^ first_bits(width), width));
    return (int)least;
}

/* Even rows are held against even columns. Odd columns serve the left-right mirror instead: a set
 * stands for its reverse too, and ties if it is its own. */
static int odd_board_rank(nq_half half, uint32_t set, int width)
{
    uint32_t reversed = reverse_bits(set, width);
    if (half == ODD_ROWS)
        return 1;
    if (half == ODD_COLUMNS)
        return set > reversed ? UNRANKED : set < reversed;
    return (int)smaller(set, reversed);
}

int nq_rank(const nq_ranking *ranking, nq_half half, uint32_t set)
{
    int width = half_width(ranking->size, half);
    if (ranking->symmetry == SYMMETRY_EVEN)
        return even_board_rank(set, width);
    if (ranking->symmetry == SYMMETRY_ODD)
        return odd_board_rank(half, set, width);
    uint32_t black = set ^ first_bits(width);
    bool closed = set & ~ranking->can_be_white[half] || black & ~ranking->can_be_black[half];
    return closed ? UNRANKED : 1;
}

bool nq_is_key(const nq_ranking *ranking, uint32_t even_rows, int rank)
{
    return ranking->symmetry == SYMMETRY_NONE || even_rows == (uint32_t)rank;
}

int nq_least_rank(const nq_ranking *ranking, nq_half half, uint32_t key)
{
    bool held_against_key = ranking->symmetry == SYMMETRY_EVEN ||
                            (ranking->symmetry == SYMMETRY_ODD && half == EVEN_COLUMNS);
    return held_against_key ? (int)key : 0;
}

int nq_column_weight(const nq_ranking *ranking, bool even_tie, bool odd_tie)
{
    if (ranking->symmetry == SYMMETRY_EVEN)
        return even_tie || odd_tie ? 1 : 2;
    if (ranking->symmetry == SYMMETRY_ODD)
        return (even_tie ? 1 : 2) * (odd_tie ? 1 : 2);
    return 1;
}

/* The images are the rotations of the rows, of their reverse and of the complements of both.
 * Of those with the same key, the least stands for all. */
static nq_orbit even_board_orbit(uint32_t rows, int size)
{
    const uint32_t all = first_bits(size);
    uint32_t reversed = reverse_bits(rows, size);
    const uint32_t mirrored[4] = {rows, reversed, rows ^ all, reversed ^ all};
    int fixed_by[4] = {0};
    for (int mirror = 0; mirror < 4; mirror++) {
        uint32_t image = mirrored[mirror];
        for (int turn = 0; turn < size; turn++, image = rotate_bits(image, size)) {
            if (!((image ^ rows) & EVEN_BITS) && image < rows)
                return (nq_orbit){0};
            fixed_by[mirror] += image == rows;
        }
    }
    int images = 4 * size / (fixed_by[0] + fixed_by[1] + fixed_by[2] + fixed_by[3]);
    int turns = size / fixed_by[0];
    return (nq_orbit){.turns = turns, .weight = images / turns};
}

static nq_orbit odd_board_orbit(uint32_t rows, int size)
{
    uint32_t reversed = reverse_bits(rows, size);
    bool same_key = gather_even_bits(rows) == gather_even_bits(reversed);
    if (same_key && reversed < rows)
        return (nq_orbit){0};
    return (nq_orbit){.turns = 1, .weight = reversed == rows ? 1 : 2};
}

nq_orbit nq_orbit_of(const nq_ranking *ranking, uint32_t white_rows)
{
    if (ranking->symmetry == SYMMETRY_EVEN)
        return even_board_orbit(white_rows, ranking->size);
    if (ranking->symmetry == SYMMETRY_ODD)
        return odd_board_orbit(white_rows, ranking->size);
    return (nq_orbit){.turns = 1, .weight = 1};
}
