#include "store/block.h"

#include <stdlib.h>

enum { DIGIT_BITS = 7, MORE_DIGITS = 1 << DIGIT_BITS };

/* A result packs into three base-128 numbers, of 10, 32 and 128 bits. */
enum { MAX_RESULT_BYTES = 2 + 5 + 19 };

static uint8_t *put_number(uint8_t *next, nq_u128 number)
{
    for (; number >= MORE_DIGITS; number >>= DIGIT_BITS)
        *next++ = (uint8_t)(number | MORE_DIGITS);
    *next++ = (uint8_t)number;
    return next;
}

uint8_t *nq_block_pack(const nq_results *results, size_t *size)
{
    uint8_t *bytes = malloc(results->count * MAX_RESULT_BYTES + 1), *next = bytes;
    if (!bytes)
        return NULL;
    uint64_t place = 0;
    for (size_t i = 0; i < results->count; i++) {
        const nq_unit_result *result = &results->items[i];
        if (i > 0 && is_same_result(result - 1, result))
            continue;
        next = put_number(next, result->unit % BLOCK_UNITS - place);
        next = put_number(next, result->run);
        next = put_number(next, result->value);
        place = result->unit % BLOCK_UNITS;
    }
    *size = (size_t)(next - bytes);
    return bytes;
}

typedef struct reader {
    const uint8_t *next, *end;
    bool failed;
} reader;

static nq_u128 take_number(reader *in, nq_u128 largest)
{
    nq_u128 number = 0;
    for (int shift = 0; in->next != in->end && shift < 128; shift += DIGIT_BITS) {
        uint8_t byte = *in->next++;
        nq_u128 digit = byte % MORE_DIGITS;
        in->failed |= digit << shift >> shift != digit;
        number |= digit << shift;
        if (byte < MORE_DIGITS) {
            in->failed |= number > largest;
            return number;
        }
    }
    in->failed = true;
    return 0;
}

static bool take_value(reader *in, uint64_t unit, uint32_t run, nq_results *results)
{
    nq_u128 value = take_number(in, ~(nq_u128)0);
    return nq_results_append(results, (nq_unit_result){.value = value, .unit = unit, .run = run});
}

/* Format 1 has a slot for every unit, with one result or none. */
static bool take_slots(reader *in, uint64_t first_unit, nq_results *results)
{
    for (uint64_t place = 0; place < BLOCK_UNITS && !in->failed; place++) {
        uint32_t run = (uint32_t)take_number(in, UINT32_MAX);
        if (run && !take_value(in, first_unit + place, run, results))
            return false;
    }
    return true;
}

static bool take_list(reader *in, uint64_t first_unit, nq_results *results)
{
    for (uint64_t place = 0; in->next != in->end && !in->failed;) {
        place += (uint64_t)take_number(in, BLOCK_UNITS - 1 - place);
        uint32_t run = (uint32_t)take_number(in, UINT32_MAX);
        in->failed |= !run;
        if (!take_value(in, first_unit + place, run, results))
            return false;
    }
    return true;
}

nq_status nq_block_unpack(nq_packed_block block, nq_results *results)
{
    if (block.size == 0)
        return NQ_ERROR_FILE;
    reader in = {.next = block.bytes, .end = block.bytes + block.size};
    uint64_t first_unit = block.number * BLOCK_UNITS;
    if (!(block.format == 1 ? take_slots : take_list)(&in, first_unit, results))
        return NQ_ERROR_MEMORY;
    return in.failed || in.next != in.end ? NQ_ERROR_FILE : NQ_OK;
}
