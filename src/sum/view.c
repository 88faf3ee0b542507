#include "sum/view.h"

#include <stdlib.h>

/* One range of units. Its first and last batches may be cut short. */
typedef struct stretch {
    nq_range whole_units;
    uint64_t whole_first_batch;
    uint64_t first_unit, first_batch;
} stretch;

typedef struct view_sum {
    nq_sum sum;
    const nq_sum *whole;
    size_t stretch_count;
    stretch stretches[];
} view_sum;

uint64_t nq_batch_of_unit(const nq_sum *sum, uint64_t unit)
{
    uint64_t low = 0, high = sum->batch_count;
    while (high - low > 1) {
        uint64_t middle = (low + high) / 2;
        *(sum_batch(sum, middle).first_unit <= unit ? &low : &high) = middle;
    }
    return low;
}

static const stretch *find_stretch(const view_sum *view, uint64_t index, bool index_is_batch)
{
    const stretch *own = view->stretches;
    for (size_t count = view->stretch_count; count > 1; count -= count / 2) {
        const stretch *middle = own + count / 2;
        if ((index_is_batch ? middle->first_batch : middle->first_unit) <= index)
            own = middle;
    }
    return own;
}

uint64_t nq_view_whole_unit(const nq_sum *view, uint64_t unit)
{
    const stretch *own = find_stretch((const view_sum *)view, unit, false);
    return own->whole_units.first + unit - own->first_unit;
}

static uint64_t share_of_batch(uint64_t amount, uint32_t units, uint32_t all_units)
{
    uint64_t share = units == all_units ? amount : amount / all_units * units;
    return share ? share : 1;
}

static nq_batch batch(const nq_sum *sum, uint64_t index)
{
    const view_sum *view = (const view_sum *)sum;
    const stretch *own = find_stretch(view, index, true);
    nq_batch whole = sum_batch(view->whole, own->whole_first_batch + index - own->first_batch);

    nq_range kept = own->whole_units;
    uint64_t whole_end = whole.first_unit + whole.unit_count;
    uint64_t first = whole.first_unit > kept.first ? whole.first_unit : kept.first;
    uint32_t count = (uint32_t)((whole_end < kept.end ? whole_end : kept.end) - first);
    uint64_t room = count == whole.unit_count ? (kept.end - whole_end) / count : 0;
    return (nq_batch){.first_unit = own->first_unit + first - kept.first,
                      .unit_count = count,
                      .cost = share_of_batch(whole.cost, count, whole.unit_count),
                      .effort = share_of_batch(whole.effort, count, whole.unit_count),
                      .repeats = whole.repeats < room ? whole.repeats : room};
}

static nq_status count_unit(const nq_sum *sum, void *scratch, const nq_assignment *assignment,
                            nq_u128 *value)
{
    nq_assignment in_whole = *assignment;
    in_whole.unit = nq_view_whole_unit(sum, assignment->unit);
    return sum_count_part(((const view_sum *)sum)->whole, scratch, in_whole, value);
}

static nq_status recount_unit(const nq_sum *sum, uint64_t unit, const nq_stop_flag *stop,
                              nq_u128 *value)
{
    return sum_recount_unit(((const view_sum *)sum)->whole, nq_view_whole_unit(sum, unit), stop,
                            value);
}

static unsigned weight_of(const nq_sum *sum, uint64_t unit)
{
    return sum_weight_of(((const view_sum *)sum)->whole, nq_view_whole_unit(sum, unit));
}

static void close_sum(nq_sum *sum)
{
    free(sum);
}

nq_status nq_view_open(const nq_sum *whole, const nq_ranges *units, nq_sum **view)
{
    static const nq_sum_methods methods = {batch, count_unit, recount_unit, close_sum};
    view_sum *self = malloc(sizeof *self + units->count * sizeof(stretch));
    if (!self)
        return NQ_ERROR_MEMORY;
    *self = (view_sum){.sum = {.methods = &methods,
                               .definition = whole->definition,
                               .most_parts = whole->most_parts,
                               .most_rehearsals = whole->most_rehearsals,
                               .scratch_bytes = whole->scratch_bytes,
                               .recount_bytes = whole->recount_bytes,
                               .weight_of = weight_of},
                       .whole = whole,
                       .stretch_count = units->count};
    for (size_t i = 0; i < units->count; i++) {
        nq_range range = units->items[i];
        uint64_t first_batch = nq_batch_of_unit(whole, range.first);
        self->stretches[i] =
            (stretch){range, first_batch, self->sum.unit_count, self->sum.batch_count};
        self->sum.unit_count += range.end - range.first;
        self->sum.batch_count += nq_batch_of_unit(whole, range.end - 1) - first_batch + 1;
    }
    *view = &self->sum;
    return NQ_OK;
}

nq_status nq_effort_of_units(const nq_sum *whole, const nq_ranges *units, double *effort)
{
    nq_sum *view = NULL;
    nq_status status = nq_view_open(whole, units, &view);
    *effort = view ? (double)nq_sum_effort(view) : 0;
    sum_close(view);
    return status;
}
