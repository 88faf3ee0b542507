/* A unit of search/1 is a narrower problem and a weight. The engine's recount hands that problem to
 * nq_plain_count and multiplies by the weight, so standing in for that function shows both. */
#include <stdlib.h>

#include "fingerprint.h"
#include "search/search.h"

enum { MOST_UNITS = 1 << 15 };

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's --wrap sets the name */
nq_status __wrap_nq_plain_count(const nq_problem *problem, const nq_stop_flag *stop, nq_u128 *value)
{
    (void)stop;
    uint64_t hash = 0;
    for (int row = 0; row < problem->size; row++)
        hash_in(&hash, problem->open[row]);
    *value = (nq_u128)1 << 64 | hash;
    return NQ_OK;
}

fingerprint search_fingerprint(const nq_problem *problem)
{
    nq_sum *sum = NULL;
    if (nq_search_open(problem, nq_search_kernels_for(NQ_KERNEL_PORTABLE), &sum) != NQ_OK)
        abort();

    fingerprint print = {.unit_count = sum->unit_count, .batch_count = sum->batch_count};
    nq_stop_flag never = false;
    uint64_t index = 0;
    for (sample some = {sum->unit_count, MOST_UNITS, 0}; draw(&some, &index);) {
        nq_u128 weighted_hash = 0;
        if (sum_recount_unit(sum, index, &never, &weighted_hash) != NQ_OK)
            abort();
        hash_in(&print.unit_hash, (uint64_t)weighted_hash);
        hash_in(&print.unit_hash, (uint64_t)(weighted_hash >> 64));
    }
    for (sample some = {sum->batch_count, MOST_UNITS, 0}; draw(&some, &index);) {
        nq_batch batch = sum_batch(sum, index);
        hash_batch(&print, batch.first_unit, batch.unit_count, batch.cost);
    }
    sum_close(sum);
    return print;
}
