#include "join/kernel/slice.h"

#include "simd/transpose.h"

enum { WORD_BYTES = 8, HALF_PIECE = PIECE_BYTES / 2 };

/* Bytes first, bits second. Within each piece of a vector, shuffles gather byte b of 16 lanes that
 * lie a slot apart. Eight such vectors, for the eight lanes of each slot, then trade their bits.
 * With no `first_lane`, the slots follow each other. */
ALWAYS_INLINE void slice(const uint64_t *diagonals, const uint32_t *first_lane, int half_size,
                         slices *block)
{
    /* By half of a piece's slots, lane of the slot, and pair of bytes. */
    _Alignas(VECTOR_BYTES) vec_u8 byte_pairs[2][BYTE_LANES][WORD_BYTES / 2];
    for (int half = 0; half < 2; half++)
        for (int lane = 0; lane < BYTE_LANES; lane += 2) {
            vec_u8 rows[HALF_PIECE];
#pragma GCC unroll 8
            for (int i = 0; i < HALF_PIECE; i++) {
                const void *pieces[PIECES];
#pragma GCC unroll 4
                for (int piece = 0; piece < PIECES; piece++) {
                    size_t slot = (size_t)piece * PIECE_BYTES + half * HALF_PIECE + i;
                    pieces[piece] =
                        diagonals + lane + (first_lane ? first_lane[slot] : slot * BYTE_LANES);
                }
                rows[i] = load_pieces(pieces);
            }
            transpose_bytes_8_by_16(rows);
#pragma GCC unroll 8
            for (int i = 0; i < HALF_PIECE; i++)
                byte_pairs[half][lane + i / 4][i % 4] = rows[i];
        }

    int used_bytes = (half_size + 1) / 2;
#pragma GCC unroll 2
    for (int high = 0; high < 2; high++)
        for (int byte = high; byte < used_bytes; byte += 2) {
            vec_u64 rows[BYTE_LANES];
#pragma GCC unroll 8
            for (int lane = 0; lane < BYTE_LANES; lane++)
                rows[lane] = (vec_u64)zip_pieces(byte_pairs[0][lane][byte / 2],
                                                 byte_pairs[1][lane][byte / 2], WORD_BYTES, high);
            transpose_bits_8_by_8(rows);
#pragma GCC unroll 8
            for (int bit = 0; bit < BYTE_LANES; bit++)
                block->of_diagonal[BYTE_LANES * byte + bit] = rows[bit];
        }
}

void nq_join_slice(const uint64_t *diagonals, const uint32_t first_lane[VECTOR_BYTES],
                   int half_size, slices *block)
{
    slice(diagonals, first_lane, half_size, block);
}

void nq_join_slice_in_order(const uint64_t *diagonals, int half_size, slices *block)
{
    slice(diagonals, NULL, half_size, block);
}
