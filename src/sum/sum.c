#include "sum/sum.h"

nq_u128 nq_sum_cost(const nq_sum *sum)
{
    nq_u128 cost = 0;
    for (uint64_t index = 0; index < sum->batch_count;) {
        nq_batch batch = sum_batch(sum, index);
        cost += cost_with_repeats(batch);
        index += 1 + batch.repeats;
    }
    return cost;
}
