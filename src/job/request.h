/* Whether a request and its options make sense, and the problem that a request comes to. */
#ifndef NQ_JOB_REQUEST_H
#define NQ_JOB_REQUEST_H

#include "board/problem.h"

/* These kinds have a search of their own, which uses no kernel. */
static inline bool is_symmetric_kind(nq_kind kind)
{
    return kind == NQ_KIND_HALF_TURN || kind == NQ_KIND_QUARTER_TURN;
}

nq_status nq_check_request(const nq_request *request, nq_error *error);
nq_status nq_check_options(const nq_options *options, nq_error *error);

/* The request must have been checked. */
nq_problem nq_problem_of(const nq_request *request);

#endif
