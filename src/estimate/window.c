#include "estimate/window.h"

#include <math.h>

/* A unit is warm once this fraction of a batch has run before it. */
enum { WARM_UPS_PER_BATCH = 8 };

/* A unit, and where it starts as seen from the start of the window. */
typedef struct cursor {
    uint64_t batch_index;
    nq_batch batch;
    uint32_t offset; /* within the batch */
    double start;
} cursor;

void nq_ring_make(nq_ring *ring, const nq_sum *sum, double (*clock)(void))
{
    *ring = (nq_ring){
        .sum = sum, .clock = clock, .batches_per_mark = sum->batch_count / RING_MARKS + 1};
    nq_u128 cost = 0;
    for (uint64_t index = 0, marked = 0; index < sum->batch_count;) {
        nq_batch batch = sum_batch(sum, index);
        for (; marked <= index + batch.repeats; marked += ring->batches_per_mark)
            ring->marks[ring->mark_count++] =
                (double)(cost + (nq_u128)batch.cost * (marked - index));
        cost += cost_with_repeats(batch);
        index += 1 + batch.repeats;
    }
    ring->length = (double)cost;
}

static double unit_cost(const cursor *at)
{
    return (double)at->batch.cost / at->batch.unit_count;
}

static void enter_batch(const nq_sum *sum, cursor *at, uint64_t index)
{
    at->batch_index = index % sum->batch_count;
    at->batch = sum_batch(sum, at->batch_index);
    at->offset = 0;
}

static void step(const nq_sum *sum, cursor *at)
{
    at->start += unit_cost(at);
    if (++at->offset == at->batch.unit_count)
        enter_batch(sum, at, at->batch_index + 1);
}

static cursor find_unit(const nq_ring *ring, uint64_t place)
{
    double position = ldexp((double)place, -64) * ring->length;
    size_t mark = ring->mark_count - 1;
    while (ring->marks[mark] > position)
        mark--;

    cursor at = {.start = ring->marks[mark] - position};
    enter_batch(ring->sum, &at, mark * ring->batches_per_mark);
    while (at.start + (double)at.batch.cost <= 0) {
        at.start += (double)at.batch.cost;
        enter_batch(ring->sum, &at, at.batch_index + 1);
    }
    while (at.start + unit_cost(&at) <= 0)
        step(ring->sum, &at);
    return at;
}

/* How many units like this one would fill the ring, weighted by its share of [from, to). */
static double scale(const nq_ring *ring, const cursor *at, double from, double to)
{
    double overlap = fmin(at->start + unit_cost(at), to) - fmax(at->start, from);
    return fmax(overlap, 0) / (to - from) * ring->length / unit_cost(at);
}

nq_status nq_ring_sample(const nq_ring *ring, uint64_t place, double width, void *scratch,
                         const nq_stop_flag *stop, nq_sample *sample)
{
    const nq_sum *sum = ring->sum;
    *sample = (nq_sample){.place = place};
    for (cursor at = find_unit(ring, place); at.start < width; step(sum, &at)) {
        if (stop_requested(stop))
            return NQ_CANCELLED;
        nq_u128 value;
        double start = ring->clock();
        nq_status status =
            sum_count_unit(sum, scratch, at.batch.first_unit + at.offset, stop, &value);
        if (status != NQ_OK)
            return status;
        double seconds = (ring->clock() - start) * scale(ring, &at, width / 2, width);

        sample->projection[SAMPLE_VALUE] += (double)value * scale(ring, &at, 0, width);
        sample->projection[SAMPLE_SECONDS] += seconds;
        if (sample->units < at.batch.unit_count / WARM_UPS_PER_BATCH)
            sample->projection[SAMPLE_COLD_SECONDS] += seconds;
        sample->units++;
        sample->cost += unit_cost(&at);
    }
    return NQ_OK;
}
