/* Which profiles the join engine counts, and how often. Checkpoints depend on all of this.
 *
 * A profile's even rows are its key. Every half has a grade that mirroring leaves alone.
 * Transposing a solution swaps its rows' grades with its columns', so only profiles whose key has
 * the least grade are counted: twice, or once if the columns tie. That restricts each half on its
 * own, so lists of placements just get shorter.
 */
#ifndef NQ_JOIN_UNITS_KEYS_GRADES_H
#define NQ_JOIN_UNITS_KEYS_GRADES_H

#include "join/geometry/halves.h"

typedef enum nq_symmetry {
    SYMMETRY_NONE, /* some squares are closed */
    SYMMETRY_ODD,  /* an empty board of odd size: every symmetry keeps the colours */
    SYMMETRY_EVEN, /* an empty board of even size: mirrors swap the colours */
} nq_symmetry;

/* What grades a problem's halves. */
typedef struct nq_ranking {
    int size;
    nq_symmetry symmetry;
    uint32_t can_be_white[HALF_COUNT], can_be_black[HALF_COUNT];
} nq_ranking;

enum { UNGRADED = -1 };

nq_ranking nq_ranking_of(const nq_problem *problem);

/* UNGRADED if no counted profile has this half. */
int nq_grade(const nq_ranking *ranking, nq_half half, uint32_t set);

/* Whether these even rows, of this grade, are the key of any unit. */
bool nq_is_key(const nq_ranking *ranking, uint32_t even_rows, int grade);

/* The numbers of white queens in even rows that a solution can have, the most lopsided first.
 * Returns how many there are. */
int nq_key_sizes(int size, int key_sizes[MAX_WIDTH + 1]);

static inline int white_queens(uint32_t key, int size)
{
    return 2 * count_bits(key) - size % 2;
}

/* With this key, sets of lower grade are left out, and sets of this grade tie. */
int nq_least_grade(const nq_ranking *ranking, nq_half half, uint32_t key);

/* How many solutions each one stands for, by whether its white even and odd columns tie. */
int nq_column_weight(const nq_ranking *ranking, bool even_tie, bool odd_tie);

#endif
