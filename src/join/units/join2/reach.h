/* Which bases reach which classes of column sets. A class is a set with the images that may stand
 * for it (nq_images). A base reaches a class if two more columns make it a set of that class. */
#ifndef NQ_JOIN_UNITS_JOIN2_REACH_H
#define NQ_JOIN_UNITS_JOIN2_REACH_H

#include "join/units/join2/stars.h"

/* List i runs from items[starts[i]] to just before items[starts[i + 1]]. */
typedef struct nq_lists {
    int count;
    uint32_t *starts;
    uint16_t *items;
} nq_lists;

static inline int list_length(const nq_lists *lists, int list)
{
    return (int)(lists->starts[list + 1] - lists->starts[list]);
}

#define FOR_EACH_IN_LIST(item, lists, list)                                                        \
    for (const uint16_t *(item) = (lists).items + (lists).starts[list],                            \
                        *item##_end = (lists).items + (lists).starts[(list) + 1];                  \
         (item) < item##_end; (item)++)

enum { UNNUMBERED = UINT16_MAX };

/* Sets here are flipped: they are the columns of the colour that has the base. A base stands for
 * its images too. */
typedef struct nq_reach {
    nq_lists bases_of_class, classes_of_base;
    uint16_t *number_of; /* by set: of a wanted set's class, or of a base; else UNNUMBERED */
    uint16_t *columns_of_base, *grade_of_class;
} nq_reach;

/* The sets have at least two columns. Call nq_reach_free after a failure too. */
nq_status nq_reach_make(const nq_stars_wanted *wanted, nq_reach *reach);

void nq_reach_free(nq_reach *reach);

#endif
