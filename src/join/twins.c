#include "join/twins.h"

#include <string.h>

typedef struct copier {
    const nq_table *table;
    const uint16_t *twin_row, *reversed_row;
    const nq_selection *even_sets;
    nq_twin_arrays arrays;
    int skipped_count;
} copier;

/* Mirroring by each edge in turn moves the queens sideways, so the recursion ends at an edge. */
static void complete_row(const copier *c, int row)
{
    if (c->arrays.row_is_whole[row])
        return;
    c->arrays.row_is_whole[row] = true;
    uint16_t *to = table_row(c->table, row);

    if (c->twin_row[row] != row) {
        complete_row(c, c->twin_row[row]);
        const uint16_t *from = table_row(c->table, c->twin_row[row]);
        const uint16_t *reversed = c->even_sets->reversed;
#pragma GCC unroll 8
        for (int set = 0, count = c->even_sets->count; set < count; set++)
            to[set] = from[reversed[set]];
        return;
    }

    int reversed = c->reversed_row[row];
    if (c->twin_row[reversed] != reversed)
        complete_row(c, reversed);
    const uint16_t *from = table_row(c->table, reversed);
#pragma GCC unroll 4
    for (int i = 0; i < c->skipped_count; i++)
        to[c->arrays.skipped[i]] = from[c->arrays.matched[i]];
}

void nq_copy_twins(const nq_table *table, int colour, const nq_selection *odd_sets,
                   const nq_selection *even_sets, const nq_twin_arrays *arrays)
{
    copier c = {table, odd_sets->matched_twin[colour], odd_sets->reversed, even_sets, *arrays, 0};
    for (int set = 0; set < even_sets->count; set++) {
        uint16_t twin = even_sets->matched_twin[colour][set];
        arrays->skipped[c.skipped_count] = (uint16_t)set;
        arrays->matched[c.skipped_count] = twin;
        c.skipped_count += twin != set;
    }
    memset(arrays->row_is_whole, false, (size_t)odd_sets->count * sizeof(bool));
    for (int row = 0; row < odd_sets->count; row++)
        complete_row(&c, row);
}
