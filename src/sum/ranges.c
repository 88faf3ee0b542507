#include "sum/ranges.h"

#include "base/array.h"

void nq_ranges_free(nq_ranges *set)
{
    free(set->items);
    *set = (nq_ranges){0};
}

nq_status nq_ranges_append(nq_ranges *set, uint64_t first, uint64_t end)
{
    if (first >= end)
        return NQ_OK;
    nq_range *last = set->count ? &set->items[set->count - 1] : NULL;
    if (last && first <= last->end) {
        last->end = end > last->end ? end : last->end;
        return NQ_OK;
    }
    nq_range *items = with_room(set->items, set->count, &set->capacity, sizeof *items);
    if (!items)
        return NQ_ERROR_MEMORY;
    set->items = items;
    items[set->count++] = (nq_range){first, end};
    return NQ_OK;
}

nq_status nq_ranges_add(nq_ranges *set, const nq_ranges *other)
{
    nq_ranges both = {0};
    nq_status status = NQ_OK;
    for (size_t i = 0, j = 0; status == NQ_OK && (i < set->count || j < other->count);) {
        bool ours =
            j == other->count || (i < set->count && set->items[i].first < other->items[j].first);
        nq_range next = ours ? set->items[i++] : other->items[j++];
        status = nq_ranges_append(&both, next.first, next.end);
    }
    free(set->items);
    *set = both;
    return status;
}

/* The index of the first range that ends after this unit. */
static size_t first_after(const nq_ranges *set, uint64_t unit)
{
    size_t low = 0, high = set->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (set->items[middle].end <= unit)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

nq_status nq_ranges_remove(nq_ranges *set, const nq_ranges *other)
{
    nq_ranges rest = {0};
    nq_status status = NQ_OK;
    for (size_t i = 0; status == NQ_OK && i < set->count; i++) {
        nq_range range = set->items[i];
        for (size_t j = first_after(other, range.first);
             status == NQ_OK && j < other->count && other->items[j].first < range.end; j++) {
            status = nq_ranges_append(&rest, range.first, other->items[j].first);
            range.first = other->items[j].end;
        }
        if (status == NQ_OK)
            status = nq_ranges_append(&rest, range.first, range.end);
    }
    free(set->items);
    *set = rest;
    return status;
}

uint64_t nq_ranges_size(const nq_ranges *set)
{
    uint64_t size = 0;
    for (size_t i = 0; i < set->count; i++)
        size += set->items[i].end - set->items[i].first;
    return size;
}

bool nq_ranges_cover(const nq_ranges *set, uint64_t first, uint64_t end)
{
    size_t i = first_after(set, first);
    return first >= end ||
           (i < set->count && set->items[i].first <= first && end <= set->items[i].end);
}
