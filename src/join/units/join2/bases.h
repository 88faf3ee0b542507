/* Chooses few bases that between them reach every class. */
#ifndef NQ_JOIN_UNITS_JOIN2_BASES_H
#define NQ_JOIN_UNITS_JOIN2_BASES_H

#include "join/units/join2/reach.h"

/* `is_chosen` is by base. It has the bases to start from, which may be none, and gets the fewest
 * that so many swaps find. The search ends early at `enough` of them, which is at least 1. */
nq_status nq_choose_bases(const nq_reach *reach, int swaps, int enough, bool *is_chosen);

#endif
