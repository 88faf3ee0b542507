#include "store/block.h"

enum { DIGIT_BITS = 7, MORE_DIGITS = 1 << DIGIT_BITS };

static uint8_t *put_number(uint8_t *next, nq_u128 number)
{
    for (; number >= MORE_DIGITS; number >>= DIGIT_BITS)
        *next++ = (uint8_t)(number | MORE_DIGITS);
    *next++ = (uint8_t)number;
    return next;
}

size_t nq_block_pack(const nq_stored_block *block, uint8_t bytes[MAX_PACKED_BYTES])
{
    uint8_t *next = bytes;
    for (int i = 0; i < BLOCK_UNITS; i++) {
        next = put_number(next, block->runs[i]);
        if (block->runs[i])
            next = put_number(next, block->values[i]);
    }
    return (size_t)(next - bytes);
}

static bool take_number(const uint8_t **next, const uint8_t *end, nq_u128 *number)
{
    *number = 0;
    for (int shift = 0; *next != end && shift < 128; shift += DIGIT_BITS) {
        uint8_t byte = *(*next)++;
        *number |= (nq_u128)(byte % MORE_DIGITS) << shift;
        if (byte < MORE_DIGITS)
            return true;
    }
    return false;
}

bool nq_block_unpack(nq_stored_block *block, const uint8_t *bytes, size_t size)
{
    if (size == 0)
        return false;
    const uint8_t *end = bytes + size;
    for (int i = 0; i < BLOCK_UNITS; i++) {
        nq_u128 run, value = 0;
        if (!take_number(&bytes, end, &run) || run > UINT32_MAX ||
            (run && !take_number(&bytes, end, &value)))
            return false;
        block->runs[i] = (uint32_t)run;
        block->values[i] = value;
    }
    return bytes == end;
}
