/* Vector vocabulary: adding up the bytes of a vector by the target that each has.
 *
 * Bytes with the same target are neighbours. A segmented scan leaves their total in the last of
 * them, and one more shuffle moves each total to its target's place:
 *
 *     target       0    0    0    1    3    3
 *     bytes        a    b    c    d    e    f
 *     scanned      a   a+b a+b+c  d    e   e+f
 *     moved      a+b+c  d    0   e+f
 */
#ifndef NQ_SIMD_SCATTER_H
#define NQ_SIMD_SCATTER_H

#include <stdbool.h>
#include <string.h>

#include "simd/counters.h"

#if defined(NQ_ISA_PORTABLE)

/* With no shuffle to be had, the bytes are added one by one. */
typedef struct scatter {
    int count;
    uint8_t target[VECTOR_BYTES];
} scatter;

ALWAYS_INLINE scatter plan_scatter(const uint8_t target[VECTOR_BYTES], int count)
{
    scatter plan = {.count = count};
    memcpy(plan.target, target, VECTOR_BYTES);
    return plan;
}

ALWAYS_INLINE vec_u8 scatter_totals(const scatter *plan, vec_u8 bytes)
{
    vec_u8 totals = {0};
    for (int i = 0; i < plan->count; i++) {
        unsigned sum = (unsigned)totals[plan->target[i]] + bytes[i];
        totals[plan->target[i]] = (uint8_t)(sum < UINT8_MAX ? sum : UINT8_MAX);
    }
    return totals;
}

#else

/* How far a byte shuffle reaches. AVX2 scans the two halves of a vector apart. */
#if defined(NQ_ISA_AVX2)
enum { SHUFFLE_REACH = PIECE_BYTES };
#else
enum { SHUFFLE_REACH = VECTOR_BYTES };
#endif

enum { MAX_SCAN_ROUNDS = SHUFFLE_REACH == 16 ? 4 : 6, NO_BYTE = 0x80 };

/* Each byte takes the one that `source` names within its reach, or 0 if the top bit is set. */
ALWAYS_INLINE vec_u8 shuffle_bytes(vec_u8 bytes, vec_u8 source)
{
#if defined(NQ_ISA_AVX512)
    __mmask64 named = _mm512_testn_epi8_mask((__m512i)source, _mm512_set1_epi8((char)NO_BYTE));
    return (vec_u8)_mm512_maskz_permutexvar_epi8(named, (__m512i)source, (__m512i)bytes);
#elif defined(NQ_ISA_AVX2)
    return (vec_u8)_mm256_shuffle_epi8((__m256i)bytes, (__m256i)source);
#elif defined(NQ_ISA_NEON)
    return vqtbl1q_u8(bytes, source);
#else
    vec_u8 shuffled;
    for (int i = 0; i < VECTOR_BYTES; i++)
        shuffled[i] = source[i] & NO_BYTE ? 0 : bytes[source[i]];
    return shuffled;
#endif
}

typedef struct scatter {
    int rounds;
    vec_u8 earlier[MAX_SCAN_ROUNDS]; /* in round r, the byte 2^r back if it has the same target */
    vec_u8 total[VECTOR_BYTES / SHUFFLE_REACH]; /* where each target's total lies */
} scatter;

/* The first `count` bytes are added. Their targets do not fall, and are below VECTOR_BYTES. */
ALWAYS_INLINE scatter plan_scatter(const uint8_t target[VECTOR_BYTES], int count)
{
    vec_u8 targets = *(const vec_u8 *)target, position;
    for (int i = 0; i < VECTOR_BYTES; i++)
        position[i] = (uint8_t)i;
    vec_u8 left_out = (vec_u8)(position >= (uint8_t)count);

    scatter plan = {0};
#pragma GCC unroll 6
    for (int round = 0; round < MAX_SCAN_ROUNDS; round++) {
        vec_u8 back = position % SHUFFLE_REACH - (uint8_t)(1 << round);
        plan.earlier[round] = back | (vec_u8)(shuffle_bytes(targets, back) != targets) | left_out;
        plan.rounds += any_top_bit(~plan.earlier[round]);
    }

    uint8_t last[VECTOR_BYTES / SHUFFLE_REACH][VECTOR_BYTES];
    memset(last, NO_BYTE, sizeof last);
    for (int reach = 0; reach < VECTOR_BYTES / SHUFFLE_REACH; reach++)
        for (int i = 0; i < SHUFFLE_REACH && reach * SHUFFLE_REACH + i < count; i++)
            last[reach][target[reach * SHUFFLE_REACH + i]] = (uint8_t)i;
    for (int reach = 0; reach < VECTOR_BYTES / SHUFFLE_REACH; reach++)
        plan.total[reach] = *(const vec_u8 *)last[reach];
#if defined(NQ_ISA_AVX2)
    /* Regrouped as the totals that each half finds in itself, and those in the other half. */
    __m256i in_low = (__m256i)plan.total[0], in_high = (__m256i)plan.total[1];
    plan.total[0] = (vec_u8)_mm256_blend_epi32(in_low, in_high, 0xf0);
    plan.total[1] = (vec_u8)_mm256_blend_epi32(in_high, in_low, 0xf0);
#endif
    return plan;
}

/* Byte t of the result is the total of target t. Totals stick at 255. */
ALWAYS_INLINE vec_u8 scatter_totals(const scatter *plan, vec_u8 bytes)
{
#pragma GCC unroll 6
    for (int round = 0; round < MAX_SCAN_ROUNDS; round++) {
        if (round > 0 && round >= plan->rounds)
            break;
        bytes = add_saturating(bytes, shuffle_bytes(bytes, plan->earlier[round]));
    }
    vec_u8 totals = shuffle_bytes(bytes, plan->total[0]);
#if defined(NQ_ISA_AVX2)
    vec_u8 swapped = (vec_u8)_mm256_permute2x128_si256((__m256i)bytes, (__m256i)bytes, 1);
    totals = add_saturating(totals, shuffle_bytes(swapped, plan->total[1]));
#endif
    return totals;
}

#endif

#endif
