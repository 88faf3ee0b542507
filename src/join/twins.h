/* A saving of about a third on an empty board of even size.
 *
 * Queens of one colour that leave an edge column empty can be mirrored within the other columns,
 * and keep their colour. That takes the column set of the edge's parity to its twin, and reverses
 * the other. So of two twins only one is matched, and the other's entries are copied.
 */
#ifndef NQ_JOIN_TWINS_H
#define NQ_JOIN_TWINS_H

#include "join/table.h"
#include "join/units/catalog.h"

/* Each has room for an element per column set. */
typedef struct nq_twin_arrays {
    uint16_t *skipped, *matched; /* the even sets that were skipped, and their twins */
    bool *row_is_whole;
} nq_twin_arrays;

/* Completes a table that was filled only where both sets are their own matched twins. */
void nq_copy_twins(const nq_table *table, int colour, const nq_selection *odd_sets,
                   const nq_selection *even_sets, const nq_twin_arrays *arrays);

#endif
