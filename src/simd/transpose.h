/* Vector vocabulary: transposing bytes and bits. */
#ifndef NQ_SIMD_TRANSPOSE_H
#define NQ_SIMD_TRANSPOSE_H

#include "simd/vector.h"

enum { PIECES = VECTOR_BYTES / PIECE_BYTES };

ALWAYS_INLINE vec_u8 load_pieces(const void *const from[PIECES])
{
#define PIECE(p) _mm_loadu_si128(from[p])
#if defined(NQ_ISA_AVX512)
    __m512i pieces = _mm512_inserti32x4(_mm512_castsi128_si512(PIECE(0)), PIECE(1), 1);
    return (vec_u8)_mm512_inserti32x4(_mm512_inserti32x4(pieces, PIECE(2), 2), PIECE(3), 3);
#elif defined(NQ_ISA_AVX2)
    return (vec_u8)_mm256_inserti128_si256(_mm256_castsi128_si256(PIECE(0)), PIECE(1), 1);
#else
    vec_u8 pieces;
    for (int p = 0; p < PIECES; p++)
        ((piece_u8 *)&pieces)[p] = *(const piece_u8 *)from[p];
    return pieces;
#endif
#undef PIECE
}

#if defined(__clang__)
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (piece_u8){__VA_ARGS__})
#endif

/* Interleaves the low or the high halves of a and b. Elements are 1 or 8 bytes. */
ALWAYS_INLINE piece_u8 zip_piece(piece_u8 a, piece_u8 b, int element_bytes, int high)
{
    if (element_bytes == 1 && !high)
        return SHUFFLE(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    if (element_bytes == 1)
        return SHUFFLE(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
    if (!high)
        return SHUFFLE(a, b, 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23);
    return SHUFFLE(a, b, 8, 9, 10, 11, 12, 13, 14, 15, 24, 25, 26, 27, 28, 29, 30, 31);
}

/* zip_piece on every piece. */
ALWAYS_INLINE vec_u8 zip_pieces(vec_u8 a, vec_u8 b, int element_bytes, int high)
{
#if defined(NQ_ISA_AVX512)
    __m512i x = (__m512i)a, y = (__m512i)b;
    if (element_bytes == 1)
        return (vec_u8)(high ? _mm512_unpackhi_epi8(x, y) : _mm512_unpacklo_epi8(x, y));
    return (vec_u8)(high ? _mm512_unpackhi_epi64(x, y) : _mm512_unpacklo_epi64(x, y));
#elif defined(NQ_ISA_AVX2)
    __m256i x = (__m256i)a, y = (__m256i)b;
    if (element_bytes == 1)
        return (vec_u8)(high ? _mm256_unpackhi_epi8(x, y) : _mm256_unpacklo_epi8(x, y));
    return (vec_u8)(high ? _mm256_unpackhi_epi64(x, y) : _mm256_unpacklo_epi64(x, y));
#else
    vec_u8 zipped;
    for (int i = 0; i < PIECES; i++)
        ((piece_u8 *)&zipped)[i] =
            zip_piece(((const piece_u8 *)&a)[i], ((const piece_u8 *)&b)[i], element_bytes, high);
    return zipped;
#endif
}

/* Within each piece: rows[i] becomes byte 2i of all eight rows, and then byte 2i + 1 of them. */
ALWAYS_INLINE void transpose_bytes_8_by_16(vec_u8 rows[8])
{
#pragma GCC unroll 3
    for (int round = 0; round < 3; round++) {
        vec_u8 zipped[8];
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            zipped[i] = zip_pieces(rows[i / 2], rows[i / 2 + 4], 1, i % 2);
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            rows[i] = zipped[i];
    }
}

/* The high fields of `upper` change places with the low fields of `lower`. */
ALWAYS_INLINE void swap_bit_fields(vec_u64 *upper, vec_u64 *lower, int width, uint64_t low_fields)
{
    vec_u64 low = (vec_u64){0} | low_fields, a = *upper, b = *lower;
#if defined(NQ_ISA_AVX512)
    enum { FIRST_IF_THIRD_ELSE_SECOND = 0xe4 };
    *upper = (vec_u64)_mm512_ternarylogic_epi64((__m512i)a, (__m512i)(b << width), (__m512i)low,
                                                FIRST_IF_THIRD_ELSE_SECOND);
    *lower = (vec_u64)_mm512_ternarylogic_epi64((__m512i)(a >> width), (__m512i)b, (__m512i)low,
                                                FIRST_IF_THIRD_ELSE_SECOND);
#elif defined(NQ_ISA_NEON)
    *upper = vbslq_u64(low, a, b << width);
    *lower = vbslq_u64(low, a >> width, b);
#else
    vec_u64 differing = (a >> width ^ b) & low;
    *upper = a ^ differing << width;
    *lower = b ^ differing;
#endif
}

/* Within each byte: bit j of rows[i] changes places with bit i of rows[j]. */
ALWAYS_INLINE void transpose_bits_8_by_8(vec_u64 rows[8])
{
    static const uint64_t low_fields[] = {
        [1] = 0x5555555555555555, [2] = 0x3333333333333333, [4] = 0x0f0f0f0f0f0f0f0f};
#pragma GCC unroll 3
    for (int round = 0; round < 3; round++)
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) {
            int width = 4 >> round;
            if (!(i & width))
                swap_bit_fields(&rows[i], &rows[i + width], width, low_fields[width]);
        }
}

#endif
