/* Every definition of work units that this library can open.
 *
 * A checkpoint names the definitions of its units, and is always opened under those. So a released
 * definition never changes and never leaves the table: a better one is added, under a new name.
 */
#ifndef NQ_JOB_DEFINITIONS_H
#define NQ_JOB_DEFINITIONS_H

#include "board/problem.h"
#include "sum/sum.h"

typedef struct nq_definition {
    const char *name; /* as its sums give it, such as "join/1" */
    nq_kind kind;     /* never DISTINCT, which is a chain of the three other kinds */
    nq_engine engine;
    nq_status (*open)(const nq_problem *problem, nq_kernel kernel, nq_caches caches, nq_sum **sum);
} nq_definition;

/* Ends with a NULL name. A new job takes the first row of its kind and engine. */
const nq_definition *nq_definitions(void);

#endif
