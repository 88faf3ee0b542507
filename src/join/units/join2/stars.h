/* Covers sets of columns with stars. The units of join/2 are made of these, so the method is
 * frozen. */
#ifndef NQ_JOIN_UNITS_JOIN2_STARS_H
#define NQ_JOIN_UNITS_JOIN2_STARS_H

#include "join/units/keys/catalog.h"

/* The stars of an odd board are as large as this, so it is frozen too. */
enum { MAX_STAR_SETS = 32 };

/* Sets of white columns, in order of falling grade. One colour's columns in each are the base and
 * two more. A colour with fewer than two there has an empty base. */
typedef struct nq_column_star {
    uint16_t base, count;
    uint16_t sets[MAX_STAR_SETS], grades[MAX_STAR_SETS];
} nq_column_star;

/* How many of a star's sets a key keeps. */
static inline int sets_from_grade(const nq_column_star *star, int least_grade)
{
    int count = star->count;
    while (count && star->grades[count - 1] < least_grade)
        count--;
    return count;
}

/* Starts zeroed. */
typedef struct nq_column_stars {
    nq_column_star *items;
    size_t count, capacity;
} nq_column_stars;

/* Some of those stars. */
typedef struct nq_star_range {
    size_t first, count;
} nq_star_range;

/* The images of a set that may stand for it. A class needs only one of its sets in a star. */
typedef enum nq_images { ITSELF, ITS_REVERSE_TOO, ITS_ROTATIONS_TOO } nq_images;

typedef struct nq_stars_wanted {
    nq_selection sets;
    int width;
    uint32_t flip; /* turns white's set into that of the colour which has the base */
    nq_images images;
    int most_sets;         /* of a star */
    nq_star_range earlier; /* a cover of these sets and more, to start from; it may be empty */
} nq_stars_wanted;

/* Appends the stars. Fails only for want of memory. */
nq_status nq_cover_with_stars(const nq_stars_wanted *wanted, nq_column_stars *stars);

#endif
