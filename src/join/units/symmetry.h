/* Which profiles the join engine counts, and how often. Checkpoints depend on all of this.
 *
 * A profile is the rows and the columns of the white queens. It has four halves, each a set in
 * which bit i stands for row or column 2i or 2i + 1. The even rows are its key.
 *
 * Every half has a rank that mirroring leaves alone. Transposing a solution swaps its rows' ranks
 * with its columns', so only profiles whose key has the least rank are counted: twice, or once if
 * the columns tie. That restricts each half on its own, so lists of placements just get shorter.
 */
#ifndef NQ_JOIN_UNITS_SYMMETRY_H
#define NQ_JOIN_UNITS_SYMMETRY_H

#include "board/problem.h"

typedef enum nq_symmetry {
    SYMMETRY_NONE, /* some squares are closed */
    SYMMETRY_ODD,  /* an empty board of odd size: every symmetry keeps the colours */
    SYMMETRY_EVEN, /* an empty board of even size: mirrors swap the colours */
} nq_symmetry;

enum { WHITE, BLACK };

typedef enum nq_half { EVEN_ROWS, ODD_ROWS, EVEN_COLUMNS, ODD_COLUMNS, HALF_COUNT } nq_half;

/* What ranks a problem's halves. */
typedef struct nq_ranking {
    int size;
    nq_symmetry symmetry;
    uint32_t can_be_white[HALF_COUNT], can_be_black[HALF_COUNT];
} nq_ranking;

enum { UNRANKED = -1 };

/* Rows or columns 0, 2, 4... of the whole board. */
enum { EVEN_BITS = 0x55555555 };

/* How many rows or columns have this parity. An nq_half may be passed as the parity. */
static inline int half_width(int size, int parity)
{
    return (size + 1 - parity % 2) / 2;
}

/* Bits 0, 2, 4... side by side. */
static inline uint32_t gather_even_bits(uint32_t set)
{
    set &= EVEN_BITS;
    set = (set | set >> 1) & 0x33333333;
    set = (set | set >> 2) & 0x0f0f0f0f;
    set = (set | set >> 4) & 0x00ff00ff;
    return (set | set >> 8) & 0xffff;
}

static inline uint32_t spread_to_even_bits(uint32_t set)
{
    set = (set | set << 8) & 0x00ff00ff;
    set = (set | set << 4) & 0x0f0f0f0f;
    set = (set | set << 2) & 0x33333333;
    return (set | set << 1) & EVEN_BITS;
}

static inline uint32_t interleave_halves(uint32_t even, uint32_t odd)
{
    return spread_to_even_bits(even) | spread_to_even_bits(odd) << 1;
}

static inline int64_t cube_minus_self(int64_t x)
{
    return x * x * x - x;
}

/* Queens of one colour need distinct diagonals, two apart. Summing the squares of the diagonals'
 * distances from the centre bounds how many fit. */
static inline bool fit_on_one_colour(int queens, int size)
{
    return 2 * cube_minus_self(queens) <= cube_minus_self(size) - cube_minus_self(size - queens);
}

nq_ranking nq_ranking_of(const nq_problem *problem);

/* UNRANKED if no counted profile has this half. */
int nq_rank(const nq_ranking *ranking, nq_half half, uint32_t set);

/* Whether these even rows, of this rank, are the key of any unit. */
bool nq_is_key(const nq_ranking *ranking, uint32_t even_rows, int rank);

/* With this key, sets of lower rank are left out, and sets of this rank tie. */
int nq_least_rank(const nq_ranking *ranking, nq_half half, uint32_t key);

/* How many solutions each one stands for, by whether its white even and odd columns tie. */
int nq_column_weight(const nq_ranking *ranking, bool even_tie, bool odd_tie);

/* A unit sums over `turns` row sets, each its predecessor rotated by a row, and multiplies by
 * `weight` for their mirror images. The weight is 0 if another unit stands for these rows. */
typedef struct nq_orbit {
    int turns, weight;
} nq_orbit;

nq_orbit nq_orbit_of(const nq_ranking *ranking, uint32_t white_rows);

#endif
