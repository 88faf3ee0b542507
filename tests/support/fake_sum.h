/* A sum of equal batches whose cost falls with their index. Unit u is worth base + u. */
#ifndef NQ_TESTS_FAKE_SUM_H
#define NQ_TESTS_FAKE_SUM_H

#include <unistd.h>

#include "sum/sum.h"

typedef struct fake_sum {
    nq_sum sum;
    uint32_t batch_size;
    uint64_t cost_scale;
    nq_u128 base;
    uint64_t endless_from;  /* these units end only when they are stopped */
    float endless_progress; /* which they report meanwhile */
} fake_sum;

static inline nq_batch fake_batch(const nq_sum *sum, uint64_t index)
{
    const fake_sum *fake = (const fake_sum *)sum;
    return (nq_batch){.first_unit = index * fake->batch_size,
                      .unit_count = fake->batch_size,
                      .cost = (sum->batch_count - index) * fake->cost_scale};
}

static inline nq_status fake_count(const nq_sum *sum, void *scratch,
                                   const nq_assignment *assignment, nq_u128 *value)
{
    const fake_sum *fake = (const fake_sum *)sum;
    if (assignment->unit >= fake->endless_from) {
        while (!stop_requested(assignment->stop)) {
            if (assignment->progress)
                *assignment->progress = fake->endless_progress;
            usleep(1000);
        }
        return NQ_CANCELLED;
    }
    /* Through the scratch, so that sharing it would be a race. */
    volatile nq_u128 *slot = scratch;
    *slot = fake->base + assignment->unit;
    nq_u128 whole = *slot, each = whole / assignment->part_count;
    *value = assignment->part ? each : whole - each * (assignment->part_count - 1);
    return NQ_OK;
}

static inline nq_status fake_recount(const nq_sum *sum, uint64_t unit, const nq_stop_flag *stop,
                                     nq_u128 *value)
{
    nq_u128 scratch;
    return sum_count_unit(sum, &scratch, unit, stop, value);
}

static inline void fake_close(nq_sum *sum __attribute__((unused)))
{
}

static inline fake_sum make_fake_sum(uint64_t batch_count, uint32_t batch_size, uint64_t cost_scale)
{
    static const nq_sum_methods methods = {fake_batch, fake_count, fake_recount, fake_close};
    return (fake_sum){.sum = {.methods = &methods,
                              .definition = "fake/1",
                              .unit_count = batch_count * batch_size,
                              .batch_count = batch_count,
                              .scratch_bytes = 64},
                      .batch_size = batch_size,
                      .cost_scale = cost_scale,
                      .endless_from = UINT64_MAX};
}

#endif
