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
    nq_u128 effort = 0;
    for (uint64_t index = 0, marked = 0; index < sum->batch_count;) {
        nq_batch batch = sum_batch(sum, index);
        for (; marked <= index + batch.repeats; marked += ring->batches_per_mark)
            ring->marks[ring->mark_count++] =
                (double)(effort + (nq_u128)batch.effort * (marked - index));
        double each = (double)batch.effort / batch.unit_count;
        ring->least_sample_effort += each * (double)effort_with_repeats(batch);
        effort += effort_with_repeats(batch);
        index += 1 + batch.repeats;
    }
    ring->length = (double)effort;
    ring->least_sample_effort /= ring->length * fmax(sum->most_rehearsals, 1);
}

static double unit_effort(const cursor *at)
{
    return (double)at->batch.effort / at->batch.unit_count;
}

static void enter_batch(const nq_sum *sum, cursor *at, uint64_t index)
{
    at->batch_index = index % sum->batch_count;
    at->batch = sum_batch(sum, at->batch_index);
    at->offset = 0;
}

static void step(const nq_sum *sum, cursor *at)
{
    at->start += unit_effort(at);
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
    while (at.start + (double)at.batch.effort <= 0) {
        at.start += (double)at.batch.effort;
        enter_batch(ring->sum, &at, at.batch_index + 1);
    }
    while (at.start + unit_effort(&at) <= 0)
        step(ring->sum, &at);
    return at;
}

/* How many units like this one would fill the ring, weighted by its share of [from, to). */
static double scale(const nq_ring *ring, const cursor *at, double from, double to)
{
    double overlap = fmin(at->start + unit_effort(at), to) - fmax(at->start, from);
    return fmax(overlap, 0) / (to - from) * ring->length / unit_effort(at);
}

/* Of one unit. The value and the time are for all of it, and the effort is that of what was done.
 */
typedef struct measurement {
    double value, seconds, effort;
} measurement;

/* Sets the value and the time, and adds as much of `effort` as it gets through. */
static nq_status measure_part(const nq_ring *ring, void *scratch, nq_assignment task, double effort,
                              measurement *found)
{
    _Atomic float progress = 0;
    task.progress = &progress;
    nq_u128 value = 0;
    double start = ring->clock();
    nq_status status = sum_count_part(ring->sum, scratch, task, &value);
    found->seconds = (ring->clock() - start) * task.part_count;
    if (!task.is_rehearsal)
        found->value = (double)value * task.part_count;
    found->effort += status == NQ_OK ? effort : effort * progress;
    return status;
}

/* The smallest part is enough for the value: units differ far more than the parts of one do.
 * The low bits of a place are random, and too fine to say which unit is there. */
static nq_status measure_unit(const nq_ring *ring, const cursor *at, double width, uint64_t place,
                              void *scratch, const nq_stop_flag *stop, measurement *found)
{
    const nq_sum *sum = ring->sum;
    nq_assignment task = {.unit = at->batch.first_unit + at->offset, .part_count = 1, .stop = stop};
    uint32_t rehearsals = (uint32_t)fmin(unit_effort(at) / width, sum->most_rehearsals);
    if (rehearsals < 2)
        return measure_part(ring, scratch, task, unit_effort(at), found);

    double effort_of_each = unit_effort(at) / rehearsals / 2;
    task.part_count = sum->most_parts;
    task.part = (uint16_t)place % task.part_count;
    nq_status status = measure_part(ring, scratch, task, effort_of_each, found);
    if (status != NQ_OK)
        return status;
    task.is_rehearsal = true;
    task.part_count = rehearsals;
    task.part = (uint16_t)(place >> 16) % task.part_count;
    return measure_part(ring, scratch, task, effort_of_each, found);
}

nq_status nq_ring_sample(const nq_ring *ring, uint64_t place, double width, void *scratch,
                         const nq_stop_flag *stop, nq_sample *sample)
{
    *sample = (nq_sample){.place = place};
    for (cursor at = find_unit(ring, place); at.start < width; step(ring->sum, &at)) {
        if (stop_requested(stop))
            return NQ_CANCELLED;
        measurement unit = {0};
        nq_status status = measure_unit(ring, &at, width, place, scratch, stop, &unit);
        sample->effort += unit.effort;
        if (status != NQ_OK)
            return status;
        double seconds = unit.seconds * scale(ring, &at, width / 2, width);

        sample->projection[SAMPLE_VALUE] += unit.value * scale(ring, &at, 0, width);
        sample->projection[SAMPLE_SECONDS] += seconds;
        if (sample->units < at.batch.unit_count / WARM_UPS_PER_BATCH)
            sample->projection[SAMPLE_COLD_SECONDS] += seconds;
        sample->units++;
    }
    return NQ_OK;
}
