/* Vector vocabulary: 8- and 16-bit counters. */
#ifndef NQ_SIMD_COUNTERS_H
#define NQ_SIMD_COUNTERS_H

#include <stdbool.h>

#include "simd/words.h"

/* Instructions to count the bits of each byte, and to add them to a sum. */
#if defined(NQ_ISA_AVX512_BYTES) || defined(NQ_ISA_NEON)
enum { BYTE_COUNT_COST = 2 };
#else
enum { BYTE_COUNT_COST = 7 };
#endif

#if defined(NQ_ISA_AVX512)
#define in_every_piece(piece) ((vec_u8)_mm512_broadcast_i32x4(piece))
#define shuffle_within_pieces(a, b) ((vec_u8)_mm512_shuffle_epi8((__m512i)(a), (__m512i)(b)))
#elif defined(NQ_ISA_AVX2)
#define in_every_piece(piece) ((vec_u8)_mm256_broadcastsi128_si256(piece))
#define shuffle_within_pieces(a, b) ((vec_u8)_mm256_shuffle_epi8((__m256i)(a), (__m256i)(b)))
#endif

ALWAYS_INLINE vec_u8 count_byte_bits(vec_u8 bytes)
{
#if defined(NQ_ISA_AVX512_BYTES)
    return (vec_u8)_mm512_popcnt_epi8((__m512i)bytes);
#elif defined(NQ_ISA_AVX512) || defined(NQ_ISA_AVX2)
    const vec_u8 in_nibble =
        in_every_piece(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    return shuffle_within_pieces(in_nibble, bytes & 15) +
           shuffle_within_pieces(in_nibble, (vec_u8)((vec_u16)bytes >> 4) & 15);
#elif defined(NQ_ISA_NEON)
    return vcntq_u8(bytes);
#else
    vec_u16 twos = (vec_u16)bytes - ((vec_u16)bytes >> 1 & 0x5555);
    vec_u16 fours = (twos & 0x3333) + (twos >> 2 & 0x3333);
    return (vec_u8)((fours + (fours >> 4)) & 0x0f0f);
#endif
}

/* Sums stick at 255. */
ALWAYS_INLINE vec_u8 add_saturating(vec_u8 a, vec_u8 b)
{
#if defined(NQ_ISA_AVX512)
    return (vec_u8)_mm512_adds_epu8((__m512i)a, (__m512i)b);
#elif defined(NQ_ISA_AVX2)
    return (vec_u8)_mm256_adds_epu8((__m256i)a, (__m256i)b);
#elif defined(NQ_ISA_NEON)
    return vqaddq_u8(a, b);
#else
    return (a + b) | (vec_u8)(a + b < a);
#endif
}

/* Sums stick at 65535. */
ALWAYS_INLINE vec_u16 add_saturating_16(vec_u16 a, vec_u16 b)
{
#if defined(NQ_ISA_AVX512)
    return (vec_u16)_mm512_adds_epu16((__m512i)a, (__m512i)b);
#elif defined(NQ_ISA_AVX2)
    return (vec_u16)_mm256_adds_epu16((__m256i)a, (__m256i)b);
#elif defined(NQ_ISA_NEON)
    return vqaddq_u16(a, b);
#else
    return (a + b) | (vec_u16)(a + b < a);
#endif
}

/* Whether any byte is 128 or more. */
ALWAYS_INLINE bool any_top_bit(vec_u8 bytes)
{
#if defined(NQ_ISA_AVX512)
    return _mm512_movepi8_mask((__m512i)bytes) != 0;
#elif defined(NQ_ISA_AVX2)
    return _mm256_movemask_epi8((__m256i)bytes) != 0;
#else
    return any_bit_set((vec_u64)(bytes & 0x80));
#endif
}

ALWAYS_INLINE bool any_saturated(vec_u8 bytes)
{
#if defined(NQ_ISA_AVX512)
    return _mm512_cmpeq_epi8_mask((__m512i)bytes, _mm512_set1_epi8(-1)) != 0;
#else
    return any_top_bit((vec_u8)(bytes == UINT8_MAX));
#endif
}

/* Adds each byte to a sum of its own. Sums stick at 65535. */
ALWAYS_INLINE void add_bytes(uint16_t sums[VECTOR_BYTES], const uint8_t bytes[VECTOR_BYTES])
{
    for (size_t first = 0; first < VECTOR_BYTES; first += VECTOR_BYTES / 2) {
#if defined(NQ_ISA_AVX512)
        vec_u16 wide =
            (vec_u16)_mm512_cvtepu8_epi16(_mm256_loadu_si256((const void *)&bytes[first]));
#elif defined(NQ_ISA_AVX2)
        vec_u16 wide = (vec_u16)_mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)&bytes[first]));
#else
        typedef uint8_t half __attribute__((vector_size(VECTOR_BYTES / 2), may_alias, aligned(1)));
        vec_u16 wide = __builtin_convertvector(*(const half *)&bytes[first], vec_u16);
#endif
        *(vec_u16 *)&sums[first] = add_saturating_16(*(const vec_u16 *)&sums[first], wide);
    }
}

/* Each lane gets the sum of two of the products; which two differs between instruction sets. Right
 * only for factors below 2^15. */
ALWAYS_INLINE vec_u32 multiply_and_add_pairs(vec_u16 a, vec_u16 b)
{
#if defined(NQ_ISA_AVX512)
    return (vec_u32)_mm512_madd_epi16((__m512i)a, (__m512i)b);
#elif defined(NQ_ISA_AVX2)
    return (vec_u32)_mm256_madd_epi16((__m256i)a, (__m256i)b);
#elif defined(NQ_ISA_NEON)
    return vmlal_high_u16(vmull_u16(vget_low_u16(a), vget_low_u16(b)), a, b);
#else
    vec_u32 x = (vec_u32)a, y = (vec_u32)b;
    return (x & 0xffff) * (y & 0xffff) + (x >> 16) * (y >> 16);
#endif
}

#endif
