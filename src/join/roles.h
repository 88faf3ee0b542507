/* Gives a colour's two quarters their roles: one lies in the lanes, and the other probes them. */
#ifndef NQ_JOIN_ROLES_H
#define NQ_JOIN_ROLES_H

#include "join/state.h"

typedef struct nq_roles {
    int laned_parity; /* of the laned quarter's columns */
    nq_quarter laned;
    nq_probing probing;
    uint64_t laned_cache_key,
        probing_cache_key; /* equal keys mean equal quarters; below 2^CACHE_KEY_BITS */
} nq_roles;

enum { CACHE_KEY_BITS = 48 };

/* With `paired`, the probing quarter also stands for the colour's next rows: the same but for the
 * bottom one, which has wrapped round to the top. */
void nq_assign_roles(const nq_unit_state *unit, const nq_colour *colour, bool paired,
                     nq_roles *roles);

#endif
