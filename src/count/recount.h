/* Counts some stored units again with the engine, as a run of its own. */
#ifndef NQ_COUNT_RECOUNT_H
#define NQ_COUNT_RECOUNT_H

#include "nqueens.h"

/* As nq_recount. The result starts zeroed. */
nq_status nq_compute_recount(const nq_recount_request *request, const nq_options *options,
                             nq_recount_result *result, nq_error *error);

#endif
