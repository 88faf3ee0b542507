/* Sets of rows or columns as bit masks. Bit 0 is the top row or the leftmost column. */
#ifndef NQ_BOARD_BITS_H
#define NQ_BOARD_BITS_H

#include <stdbool.h>
#include <stdint.h>

#include "base/total.h"

/* The set {0, ..., count - 1}, for count up to 32. */
static inline uint32_t first_bits(int count)
{
    return (uint32_t)((UINT64_C(1) << count) - 1);
}

static inline bool has_bit(uint32_t set, int bit)
{
    return set >> bit & 1;
}

static inline int count_bits(uint32_t set)
{
    return __builtin_popcount(set);
}

/* The set must not be empty. */
static inline int lowest_bit(uint32_t set)
{
    return __builtin_ctz(set);
}

/* The set must not be empty. */
static inline int highest_bit(uint32_t set)
{
    return 31 - __builtin_clz(set);
}

/* Bit i moves to bit width - 1 - i. */
static inline uint32_t reverse_bits(uint32_t set, int width)
{
    set = (set & 0x55555555) << 1 | (set >> 1 & 0x55555555);
    set = (set & 0x33333333) << 2 | (set >> 2 & 0x33333333);
    set = (set & 0x0f0f0f0f) << 4 | (set >> 4 & 0x0f0f0f0f);
    return (uint32_t)((uint64_t)__builtin_bswap32(set) >> (32 - width));
}

/* Bit i moves to bit i + 1, and the last bit wraps round to bit 0. */
static inline uint32_t rotate_bits(uint32_t set, int width)
{
    uint64_t moved = (uint64_t)set << 1;
    return (uint32_t)(moved | moved >> width) & first_bits(width);
}

#endif
