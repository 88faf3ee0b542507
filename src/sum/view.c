#include "sum/view.h"

#include <stdlib.h>

#include "schedule/queue.h"

/* One range of units. Its first and last batches may be cut short. */
typedef struct nq_piece {
    nq_range whole_units;
    uint64_t whole_first_batch;
    uint64_t first_unit, first_batch;
} nq_piece;

static uint64_t batch_of_unit(const nq_sum *sum, uint64_t unit)
{
    uint64_t low = 0, high = sum->batch_count;
    while (high - low > 1) {
        uint64_t middle = (low + high) / 2;
        *(sum->methods->batch(sum, middle).first_unit <= unit ? &low : &high) = middle;
    }
    return low;
}

static const nq_piece *find_piece(const nq_view *view, uint64_t index, bool index_is_batch)
{
    const nq_piece *piece = view->pieces;
    for (size_t count = view->piece_count; count > 1; count -= count / 2) {
        const nq_piece *middle = piece + count / 2;
        if ((index_is_batch ? middle->first_batch : middle->first_unit) <= index)
            piece = middle;
    }
    return piece;
}

uint64_t nq_view_whole_unit(const nq_view *view, uint64_t unit)
{
    const nq_piece *piece = find_piece(view, unit, false);
    return piece->whole_units.first + unit - piece->first_unit;
}

static nq_batch batch(const nq_sum *sum, uint64_t index)
{
    const nq_view *view = (const nq_view *)sum;
    const nq_piece *piece = find_piece(view, index, true);
    nq_batch whole = view->whole->methods->batch(view->whole, piece->whole_first_batch + index -
                                                                  piece->first_batch);

    nq_range kept = piece->whole_units;
    uint64_t whole_end = whole.first_unit + whole.unit_count;
    uint64_t first = whole.first_unit > kept.first ? whole.first_unit : kept.first;
    uint32_t count = (uint32_t)((whole_end < kept.end ? whole_end : kept.end) - first);
    uint64_t cost = count == whole.unit_count ? whole.cost : whole.cost / whole.unit_count * count;
    uint64_t room = count == whole.unit_count ? (kept.end - whole_end) / count : 0;
    return (nq_batch){.first_unit = piece->first_unit + first - kept.first,
                      .unit_count = count,
                      .cost = cost ? cost : 1,
                      .repeats = whole.repeats < room ? whole.repeats : room};
}

static nq_status count_unit(const nq_sum *sum, void *scratch, uint64_t unit,
                            const nq_stop_flag *stop, nq_u128 *value)
{
    const nq_view *view = (const nq_view *)sum;
    return view->whole->methods->count_unit(view->whole, scratch, nq_view_whole_unit(view, unit),
                                            stop, value);
}

nq_status nq_view_open(nq_view *view, const nq_sum *whole, const nq_ranges *units)
{
    static const nq_sum_methods methods = {.batch = batch, .count_unit = count_unit};
    *view = (nq_view){.sum = {.methods = &methods, .scratch_bytes = whole->scratch_bytes},
                      .whole = whole,
                      .pieces = malloc((units->count + 1) * sizeof(nq_piece)),
                      .piece_count = units->count};
    if (!view->pieces)
        return NQ_ERROR_MEMORY;
    for (size_t i = 0; i < units->count; i++) {
        nq_range range = units->items[i];
        uint64_t first_batch = batch_of_unit(whole, range.first);
        view->pieces[i] =
            (nq_piece){range, first_batch, view->sum.unit_count, view->sum.batch_count};
        view->sum.unit_count += range.end - range.first;
        view->sum.batch_count += batch_of_unit(whole, range.end - 1) - first_batch + 1;
    }
    return NQ_OK;
}

void nq_view_close(nq_view *view)
{
    free(view->pieces);
}

nq_status nq_cost_of_units(const nq_sum *whole, const nq_ranges *units, double *cost)
{
    nq_view view;
    nq_status status = nq_view_open(&view, whole, units);
    *cost = (double)nq_sum_cost(&view.sum);
    nq_view_close(&view);
    return status;
}
