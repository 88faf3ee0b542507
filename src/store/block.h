/* The values of consecutive units, and their packed form in a checkpoint. */
#ifndef NQ_STORE_BLOCK_H
#define NQ_STORE_BLOCK_H

#include <stddef.h>

#include "board/bits.h"

/* A unit packs into two base-128 numbers, of 32 and 128 bits. */
enum { BLOCK_UNITS = 1024, MAX_PACKED_BYTES = BLOCK_UNITS * (5 + 19) };

typedef struct nq_stored_block {
    uint64_t number;            /* its first unit is number * BLOCK_UNITS */
    uint32_t runs[BLOCK_UNITS]; /* which run finished the unit, from 1; 0 if none has */
    nq_u128 values[BLOCK_UNITS];
} nq_stored_block;

/* Returns the number of bytes. */
size_t nq_block_pack(const nq_stored_block *block, uint8_t bytes[MAX_PACKED_BYTES]);

/* Returns whether the bytes are exactly one block. Leaves its number alone. */
bool nq_block_unpack(nq_stored_block *block, const uint8_t *bytes, size_t size);

#endif
