/* Fills a colour's table, a chunk of the laned quarter's column sets at a time. */
#ifndef NQ_JOIN_FILL_H
#define NQ_JOIN_FILL_H

#include "join/progress.h"
#include "join/state.h"

/* Fills tables[0]. With `paired` it fills tables[1] too, for the colour's next rows: the same but
 * for the bottom one, which has wrapped round to the top.
 * NQ_ERROR_MEMORY if one column set's placements exceed the budget. */
nq_status nq_fill_tables(const nq_unit_state *unit, const nq_colour *colour, bool paired,
                         nq_table *tables, nq_share share);

#endif
