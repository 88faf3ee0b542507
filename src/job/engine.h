/* All that the library knows of which engines there are. */
#ifndef NQ_JOB_ENGINE_H
#define NQ_JOB_ENGINE_H

#include "board/problem.h"
#include "sum/sum.h"

/* The engine that counts this problem faster. */
nq_engine nq_engine_for(const nq_problem *problem);

/* Opens one kind of sum, but not DISTINCT, under the definition that `named` holds for it. That is
 * the definition of a stored job, such as "join/1" or "1*join/1+1*half-turn/1+2*quarter-turn/1", or
 * NULL for a new job. NQ_ERROR_UNSUPPORTED means that it holds none that this library knows. */
nq_status nq_engine_open_as(const char *named, nq_kind kind, nq_engine engine, nq_kernel kernel,
                            const nq_problem *problem, nq_caches caches, nq_sum **sum,
                            nq_error *error);

/* The same for all solutions of a new job. In both, neither the engine nor the kernel may be AUTO.
 */
nq_status nq_engine_open(nq_engine engine, nq_kernel kernel, const nq_problem *problem,
                         nq_caches caches, nq_sum **sum, nq_error *error);

/* Compares a kernel with the portable one on a small board, unit by unit. Takes milliseconds. */
nq_status nq_engine_check_kernel(nq_engine engine, nq_kernel kernel, nq_error *error);

#endif
