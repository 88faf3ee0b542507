/* Every definition of work units that this library can open.
 *
 * A checkpoint names the definitions of its units, and is always opened under those. So a released
 * definition never changes and never leaves the table: a better one is added, under a new name.
 */
#ifndef NQ_JOB_DEFINITIONS_H
#define NQ_JOB_DEFINITIONS_H

#include <string.h>

#include "board/problem.h"
#include "sum/sum.h"

typedef struct nq_opening {
    const nq_problem *problem;
    nq_kernel kernel;
    nq_caches caches;
    const nq_cancel *cancel; /* may be NULL */
} nq_opening;

typedef struct nq_definition {
    const char *name; /* as its sums give it, such as "join/1" */
    nq_kind kind;     /* never DISTINCT, which is a chain of the three other kinds */
    nq_engine engine;
    nq_status (*open)(nq_opening with, nq_sum **sum);
    /* Opens a few milliseconds' work that takes all the kernel's paths, for comparing one kernel
     * with another. NULL if the definition's sums use no kernel. */
    nq_status (*open_for_check)(nq_kernel kernel, nq_sum **sum);
    bool needs_empty_board;
    /* Whether a new job should take it. NULL means always. It may not ask about the machine, since
     * all shards of a job must choose alike. */
    bool (*suits)(const nq_problem *problem);
} nq_definition;

/* Ends with a NULL name. A new job takes the first row of its kind and engine that suits it. */
const nq_definition *nq_definitions(void);

/* Whether a sum's definition is this one, or a chain with this one as a term. */
static inline bool is_term_of(const nq_definition *row, const char *definition)
{
    size_t length = strlen(row->name);
    for (const char *at = definition; (at = strstr(at, row->name)); at++)
        if ((at == definition || at[-1] == '*') && (!at[length] || at[length] == '+'))
            return true;
    return false;
}

#endif
