/* The definition join/2, of the empty board. Checkpoints depend on all of this folder: a
 * change of numbering, value or cost needs a new definition beside it.
 *
 * A unit is a key, some sets of even white columns and a star of odd ones. It sums over all the odd
 * rows that the key leaves. On a board of even size it also sums over the turns of its rows and of
 * its columns, so a set of odd columns stands for all its rotations. See docs/methods.md.
 */
#ifndef NQ_JOIN_UNITS_JOIN2_UNITS_H
#define NQ_JOIN_UNITS_JOIN2_UNITS_H

#include "join/units/join2/stars.h"
#include "sum/sum.h"

typedef struct nq_key_units nq_key_units;

typedef struct nq_star_units {
    nq_ranking ranking;
    nq_catalog catalogs[HALF_COUNT];
    nq_column_stars stars;
    nq_key_units *keys;
    size_t key_count;
    uint64_t unit_count;
} nq_star_units;

/* Stars are shared by several keys. A unit has only the first sets of each: those of at least its
 * least grade. */
typedef struct nq_star_unit {
    uint32_t key;
    int weight;
    nq_selection odd_rows;
    const nq_column_star *even_stars, *odd_star; /* the bases of the former are black's */
    int even_star_count;
    int set_counts[2], least_grades[2]; /* of the columns, by parity */
    uint64_t entry_costs[2];            /* by colour */
} nq_star_unit;

/* Call nq_star_units_free after a failure too. */
nq_status nq_star_units_make(nq_star_units *units, int size, const nq_cancel *cancel);

void nq_star_units_free(nq_star_units *units);

nq_star_unit nq_star_unit_at(const nq_star_units *units, uint64_t index);

/* Rough nanoseconds. Each unit is a batch of its own. */
uint64_t nq_star_unit_cost(const nq_star_unit *unit, int size);

nq_unit_run nq_star_units_of_key(const nq_star_units *units, uint32_t key);

/* The turns that are counted, as a set: those that take these rows or columns to a place that no
 * earlier turn, or its mirror image, has. A board of odd size has only turn 0. */
uint32_t nq_counted_turns(uint32_t lines, int size);

static inline int turn_count(int size)
{
    return size % 2 || !size ? 1 : size;
}

/* Of a star of even or odd columns. A worker holds the entries of two stars' profiles for all the
 * turns of the rows at once. */
static inline int most_star_sets(int size, int parity)
{
    return turn_count(size) == 1 ? MAX_STAR_SETS : parity == EVEN ? 24 : 28;
}

/* A solution's points are the unit's weight, times this, times nq_column_weight. */
static inline int odd_rows_weight(int size, bool tie)
{
    return turn_count(size) == 1 || tie ? 1 : 2;
}

/* By plain enumeration: the part of a unit's value that has one set of even columns, of this grade,
 * and one turn each of the rows and the columns. */
typedef struct nq_star_piece {
    uint32_t even_columns;
    int grade, row_turn, column_turn;
} nq_star_piece;

/* Pieces are numbered by their even set in the order of the stars, then by column turn and row
 * turn. */
static inline uint64_t star_piece_number(int size, int even_set, int column_turn, int row_turn)
{
    const uint64_t turns = (uint64_t)turn_count(size);
    return ((uint64_t)even_set * turns + (uint64_t)column_turn) * turns + (uint64_t)row_turn;
}

static inline uint64_t star_piece_count(const nq_star_unit *unit, int size)
{
    return star_piece_number(size, unit->set_counts[EVEN], 0, 0);
}

nq_star_piece nq_star_piece_at(const nq_star_unit *unit, int size, uint64_t number);

nq_status nq_recount_star_piece(const nq_ranking *ranking, const nq_star_unit *unit,
                                nq_star_piece piece, const nq_stop_flag *stop, nq_u128 *value);

#endif
