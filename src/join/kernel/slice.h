/* Turns a block of lanes into bit slices: a vector for each diagonal, and in it a bit for each
 * lane.
 *
 *     lanes, a word each                  slices, a vector each
 *     from first_lane[0]: a b c ... h     slice d:  byte 0      byte 1
 *     from first_lane[1]: i j k ... p               [h ... b a] [p ... j i] ...   bit d of each
 */
#ifndef NQ_JOIN_KERNEL_SLICE_H
#define NQ_JOIN_KERNEL_SLICE_H

#include "join/kernel/kernels.h"
#include "simd/vector.h"

enum { BYTE_LANES = 8, BLOCK_LANES = BYTE_LANES * VECTOR_BYTES, SLICE_COUNT = 64 };

typedef struct slices {
    _Alignas(VECTOR_BYTES) vec_u64 of_diagonal[SLICE_COUNT];
} slices;

#define nq_join_slice NQ_FOR_THIS_ISA(nq_join_slice_for)
#define nq_join_slice_in_order NQ_FOR_THIS_ISA(nq_join_slice_in_order_for)

/* Byte b of each slice takes eight lanes from first_lane[b] on. Only the slices that a board of
 * this size uses are filled. */
__attribute__((nonnull)) void nq_join_slice(const uint64_t *diagonals,
                                            const uint32_t first_lane[VECTOR_BYTES], int half_size,
                                            slices *block);

/* The same for BLOCK_LANES lanes in a row. */
void nq_join_slice_in_order(const uint64_t *diagonals, int half_size, slices *block);

/* The two slices whose lanes attack a square of the probing quarter. */
typedef struct attacking_slices {
    uint8_t rising, falling;
} attacking_slices;

ALWAYS_INLINE attacking_slices slices_attacking(const nq_probing *probing, int index)
{
    return (attacking_slices){probing->attacker[RISING][index], probing->attacker[FALLING][index]};
}

ALWAYS_INLINE vec_u64 attackers(const slices *block, attacking_slices square)
{
    return block->of_diagonal[square.rising] | block->of_diagonal[square.falling];
}

#endif
