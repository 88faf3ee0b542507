/* The textbook search, which audits and tests hold the kernels against. */
#ifndef NQ_SEARCH_PLAIN_H
#define NQ_SEARCH_PLAIN_H

#include "board/problem.h"
#include "sum/sum.h"

nq_status nq_plain_count(const nq_problem *problem, const nq_stop_flag *stop, nq_u128 *solutions);

#endif
