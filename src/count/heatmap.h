/* The solutions through each square. The total is counted on its own, so that it can judge them. */
#ifndef NQ_COUNT_HEATMAP_H
#define NQ_COUNT_HEATMAP_H

#include "nqueens.h"

/* As nq_heatmap. */
nq_status nq_compute_heatmap(const nq_request *request, const nq_options *options,
                             nq_total *squares, nq_result *result, nq_error *error);

#endif
