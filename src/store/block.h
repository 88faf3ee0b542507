/* The packed form of the results of consecutive units, which is one row of a checkpoint. */
#ifndef NQ_STORE_BLOCK_H
#define NQ_STORE_BLOCK_H

#include "store/results.h"

enum { BLOCK_UNITS = 1024 };

typedef struct nq_packed_block {
    int format;      /* of the checkpoint that it belongs in */
    uint64_t number; /* its first unit is number * BLOCK_UNITS */
    const uint8_t *bytes;
    size_t size;
} nq_packed_block;

/* Packs sorted results of one block in the current format, each only once. The caller frees the
 * bytes. NULL without memory. */
uint8_t *nq_block_pack(const nq_results *results, size_t *size);

/* Appends the block's results. Gives NQ_ERROR_FILE if the bytes are no block, or NQ_ERROR_MEMORY.
 */
nq_status nq_block_unpack(nq_packed_block block, nq_results *results);

#endif
