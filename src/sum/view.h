/* Some of a sum's units, renumbered from 0 as a sum of their own. That is how a run keeps to its
 * shard and skips what is done, while the queue knows of neither. */
#ifndef NQ_SUM_VIEW_H
#define NQ_SUM_VIEW_H

#include "sum/ranges.h"
#include "sum/sum.h"

typedef struct nq_view {
    nq_sum sum; /* has only `batch` and `count_unit` */
    const nq_sum *whole;
    struct nq_piece *pieces;
    size_t piece_count;
} nq_view;

/* Fails only for want of memory. A zeroed view may be closed too. */
nq_status nq_view_open(nq_view *view, const nq_sum *whole, const nq_ranges *units);
void nq_view_close(nq_view *view);

/* A unit's number in the whole sum. */
uint64_t nq_view_whole_unit(const nq_view *view, uint64_t unit);

/* The estimated cost of these units. Fails only for want of memory. */
nq_status nq_cost_of_units(const nq_sum *whole, const nq_ranges *units, double *cost);

#endif
