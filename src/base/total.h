/* The library's 128-bit integers, and the way between them and the public nq_total. */
#ifndef NQ_BASE_TOTAL_H
#define NQ_BASE_TOTAL_H

#include "nqueens.h"

typedef unsigned __int128 nq_u128;

static inline nq_total total_from_u128(nq_u128 value)
{
    return (nq_total){.low = (uint64_t)value, .high = (uint64_t)(value >> 64)};
}

static inline nq_u128 total_to_u128(nq_total total)
{
    return (nq_u128)total.high << 64 | total.low;
}

#endif
