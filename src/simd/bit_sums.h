/* Vector vocabulary: in each 32-bit lane, the number of bits in many ANDs.
 *
 * Counting the bits of a vector is dear, so carry-save adders reduce four products to one vector
 * first (Harley and Seal's method).
 */
#ifndef NQ_SIMD_BIT_SUMS_H
#define NQ_SIMD_BIT_SUMS_H

#include "simd/counters.h"
#include "simd/u32_lanes.h"

/* One step of a sum: a & b, and c & d. */
typedef struct bit_products {
    vec_u32 a, b, c, d;
} bit_products;

/* Starts zeroed. Each bit of `ones` and `twos` stands for that much, and `fours` holds counts. */
typedef struct bit_sum {
    vec_u32 ones, twos, fours;
} bit_sum;

/* The most steps of a sum. Where its counts are kept by byte, more could overflow them.
 * Elsewhere the limit only keeps its operands within the first-level cache. */
#if defined(NQ_ISA_AVX512_BYTES)
enum { BIT_SUM_STEPS = 20 };
#else
enum { BIT_SUM_STEPS = UINT8_MAX / (2 * 8) };
#endif

/* Each step waits for the one before, so several sums go side by side: as many as registers hold.
 */
#if defined(NQ_ISA_AVX512) || defined(NQ_ISA_NEON)
enum { BIT_SUMS_AT_ONCE = 4 };
#else
enum { BIT_SUMS_AT_ONCE = 2 };
#endif

#if defined(NQ_ISA_AVX512)
#define TERNARY(a, b, c, table)                                                                    \
    ((vec_u32)_mm512_ternarylogic_epi32((__m512i)(a), (__m512i)(b), (__m512i)(c), (table)&0xff))
enum { FIRST = 0xf0, SECOND = 0xcc, THIRD = 0xaa }; /* the operands, in a truth table */
#endif

ALWAYS_INLINE vec_u32 partial_bit_counts(vec_u32 bits)
{
#if defined(NQ_ISA_AVX512_BYTES)
    return (vec_u32)_mm512_popcnt_epi32((__m512i)bits);
#else
    return (vec_u32)count_byte_bits((vec_u8)bits);
#endif
}

ALWAYS_INLINE vec_u32 whole_bit_counts(vec_u32 partial)
{
#if defined(NQ_ISA_AVX512_BYTES)
    return partial;
#elif defined(NQ_ISA_AVX512)
    return multiply_and_add_pairs(
        (vec_u16)_mm512_maddubs_epi16((__m512i)partial, _mm512_set1_epi8(1)), (vec_u16){0} + 1);
#elif defined(NQ_ISA_AVX2)
    return multiply_and_add_pairs(
        (vec_u16)_mm256_maddubs_epi16((__m256i)partial, _mm256_set1_epi8(1)), (vec_u16){0} + 1);
#elif defined(NQ_ISA_NEON)
    return vpaddlq_u16(vpaddlq_u8((uint8x16_t)partial));
#else
    vec_u32 halves = (partial & 0x00ff00ff) + (partial >> 8 & 0x00ff00ff);
    return (halves + (halves >> 16)) & 0xffff;
#endif
}

/* These two add to *sum, and return the carries. */

ALWAYS_INLINE vec_u32 add_bits(vec_u32 *sum, vec_u32 x, vec_u32 y)
{
#if defined(NQ_ISA_AVX512)
    *sum = TERNARY(*sum, x, y, FIRST ^ SECOND ^ THIRD);
    return TERNARY(x, y, *sum, (FIRST & SECOND) | ((FIRST ^ SECOND) & ~THIRD));
#elif defined(NQ_ISA_NEON)
    vec_u32 one = x ^ y, carries = vbslq_u32(one, *sum, x);
    *sum ^= one;
    return carries;
#else
    vec_u32 one = x ^ y, carries = (x & y) | (one & *sum);
    *sum ^= one;
    return carries;
#endif
}

ALWAYS_INLINE vec_u32 add_products(vec_u32 *sum, bit_products p)
{
#if defined(NQ_ISA_AVX512)
    /* A carry is a bit of the sum that one of the two products has turned off. */
    vec_u32 before = *sum, between = TERNARY(p.b, p.a, before, (FIRST & SECOND) ^ THIRD);
    *sum = TERNARY(p.c, p.d, between, (FIRST & SECOND) ^ THIRD);
    return TERNARY(before, between, *sum, (FIRST & ~SECOND) | (SECOND & ~THIRD));
#else
    return add_bits(sum, p.a & p.b, p.c & p.d);
#endif
}

/* A sum of one step. */
ALWAYS_INLINE bit_sum bit_sum_of(bit_products p)
{
    const vec_u32 x = p.a & p.b, y = p.c & p.d, ones = x ^ y, twos = x & y;
    return (bit_sum){.ones = ones, .twos = twos};
}

/* The same as bit_sum_by_lane(bit_sum_of(p)), but quicker. */
ALWAYS_INLINE vec_u32 bits_of_step(bit_products p)
{
    return whole_bit_counts(partial_bit_counts(p.a & p.b) + partial_bit_counts(p.c & p.d));
}

/* The same for a sum of two steps. */
ALWAYS_INLINE vec_u32 bits_of_two_steps(bit_products p, bit_products next)
{
    vec_u32 ones = p.a & p.b;
    const vec_u32 twos = partial_bit_counts(add_products(&ones, next));
    return whole_bit_counts(twos + twos + partial_bit_counts(ones) + partial_bit_counts(p.c & p.d));
}

ALWAYS_INLINE void add_to_bit_sum(bit_sum *sum, bit_products step, bit_products next)
{
    vec_u32 twos = add_products(&sum->ones, step), more_twos = add_products(&sum->ones, next);
    sum->fours += partial_bit_counts(add_bits(&sum->twos, twos, more_twos));
}

ALWAYS_INLINE vec_u32 bit_sum_by_lane(bit_sum sum)
{
    vec_u32 twos = sum.fours + sum.fours + partial_bit_counts(sum.twos);
    return whole_bit_counts(twos + twos + partial_bit_counts(sum.ones));
}

#endif
