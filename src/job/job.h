/* A job: all that one answer needs, as a single sum. The problem, the kind, the engine and the
 * definition fix its units, so they are all that a checkpoint or another process needs to know. */
#ifndef NQ_JOB_JOB_H
#define NQ_JOB_JOB_H

#include "board/problem.h"
#include "sum/sum.h"

/* Every kind but NQ_KIND_ALL needs the empty board. Neither the engine nor the kernel may be AUTO;
 * the symmetric kinds use neither. */
nq_status nq_job_open(const nq_problem *problem, nq_kind kind, nq_engine engine, nq_kernel kernel,
                      nq_caches caches, nq_sum **sum, nq_error *error);

/* The same under a stored job's definition, or under today's if that is NULL. A definition that
 * this library does not know gives NQ_ERROR_UNSUPPORTED. */
nq_status nq_job_open_as(const char *definition, const nq_problem *problem, nq_kind kind,
                         nq_engine engine, nq_kernel kernel, nq_caches caches, nq_sum **sum,
                         nq_error *error);

/* A job's sum is this many times its answer. */
static inline unsigned job_divisor(nq_kind kind)
{
    return kind == NQ_KIND_DISTINCT ? 8 : 1;
}

/* Turns the total of all units into the result's `solutions`, and judges them in its `check`.
 * A total that the divisor does not divide gives NQ_ERROR_CHECK. */
nq_status nq_job_conclude(const nq_problem *problem, nq_kind kind, nq_u128 total, nq_result *result,
                          nq_error *error);

#endif
