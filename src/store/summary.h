/* What checkpoints tell: their summary, their total and their units. nqueens.h describes the calls
 * that these serve. Each `request` is filled with the one that the files hold. */
#ifndef NQ_STORE_SUMMARY_H
#define NQ_STORE_SUMMARY_H

#include "nqueens.h"

nq_status nq_checkpoints_summary(const char *const *paths, size_t path_count, nq_request *request,
                                 nq_summary *summary, nq_error *error);

/* Fills the request with NQ_INCOMPLETE too. */
nq_status nq_checkpoints_total(const char *const *paths, size_t path_count, const char *output,
                               nq_request *request, nq_result *result, nq_error *error);

nq_status nq_checkpoints_units(const char *const *paths, size_t path_count,
                               nq_unit_callback *on_unit, void *context, nq_error *error);

#endif
