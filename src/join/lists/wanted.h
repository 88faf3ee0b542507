/* The column sets of one quarter that a table needs. */
#ifndef NQ_JOIN_LISTS_WANTED_H
#define NQ_JOIN_LISTS_WANTED_H

#include "join/table.h"
#include "join/units/catalog.h"

/* A set's place is its index in the unit's selection of white sets. */
typedef struct nq_wanted_sets {
    const nq_selection *white;
    nq_set_range places;
    uint32_t flip;                /* turns white's set into this colour's */
    const uint16_t *matched_twin; /* NULL if no entries are copied; see twins.h */
} nq_wanted_sets;

static inline uint32_t set_at(const nq_wanted_sets *wanted, int place)
{
    return wanted->white->sets[place] ^ wanted->flip;
}

static inline bool place_is_wanted(const nq_wanted_sets *wanted, int place)
{
    return !wanted->matched_twin || wanted->matched_twin[place] == place;
}

#endif
