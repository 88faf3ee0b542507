/* Recounts a sample of a checkpoint's units by plain enumeration. */
#ifndef NQ_COUNT_AUDIT_H
#define NQ_COUNT_AUDIT_H

#include "nqueens.h"

/* As nq_audit. */
nq_status nq_compute_audit(const nq_audit_request *request, const nq_options *options,
                           nq_audit_result *result, nq_error *error);

#endif
