/* Counts one unit: the product of the two colours' tables, for each turn of its rows. */
#ifndef NQ_JOIN_TURNS_H
#define NQ_JOIN_TURNS_H

#include "join/state.h"

nq_status nq_count_turns(const nq_join_sum *join, void *scratch, const nq_assignment *assignment,
                         nq_u128 *value);

#endif
