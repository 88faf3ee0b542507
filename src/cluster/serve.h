/* A rank other than 0: counts the spans that it is given, and reports the units. */
#ifndef NQ_CLUSTER_SERVE_H
#define NQ_CLUSTER_SERVE_H

#include "nqueens.h"

/* `options_status` says whether the caller's options could be read, and `options_error` why not.
 * They are refused only after the job message has come, so that rank 0 hears of it. */
nq_status nq_serve_coordinator(const nq_cluster *cluster, const nq_options *options,
                               nq_status options_status, const nq_error *options_error,
                               nq_error *error);

#endif
