#include "count/sample.h"

#include <stdlib.h>
#include <xxhash.h>

#include "base/error.h"

/* A Feistel network, applied until it lands in range. It needs no memory, whatever the count. */
uint64_t nq_shuffled(uint64_t index, uint64_t count, uint64_t seed)
{
    int half_bits = 1;
    while (count >> 2 * half_bits)
        half_bits++;
    uint64_t half = (UINT64_C(1) << half_bits) - 1;
    do
        for (uint64_t round = 0; round < 6; round++) {
            uint64_t key = (index & half) << 3 | round;
            uint64_t mixed =
                (index >> half_bits ^ XXH3_64bits_withSeed(&key, sizeof key, seed)) & half;
            index = (index & half) << half_bits | mixed;
        }
    while (index >= count);
    return index;
}

static int ascending(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

nq_status nq_keep_sample(nq_ranges *units, uint64_t count, uint64_t seed, nq_error *error)
{
    uint64_t size = nq_ranges_size(units);
    if (count >= size)
        return NQ_OK;
    uint64_t *places = calloc(count + 1, sizeof *places);
    if (!places)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    for (uint64_t i = 0; i < count; i++)
        places[i] = nq_shuffled(i, size, seed);
    qsort(places, count, sizeof *places, ascending);

    nq_ranges kept = {0};
    nq_status status = NQ_OK;
    const nq_range *range = units->items;
    for (uint64_t i = 0, passed = 0; status == NQ_OK && i < count; i++) {
        for (; places[i] - passed >= range->end - range->first; range++)
            passed += range->end - range->first;
        uint64_t unit = range->first + places[i] - passed;
        status = nq_ranges_append(&kept, unit, unit + 1);
    }
    free(places);
    nq_ranges_free(units);
    *units = kept;
    return status == NQ_OK ? NQ_OK : fail_plainly(error, status);
}
