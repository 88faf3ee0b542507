/* Lists the solutions of a small problem in lexicographic order, on one thread. */
#ifndef NQ_SEARCH_LISTER_H
#define NQ_SEARCH_LISTER_H

#include "search/search.h"

/* Takes a solution: the column of each row's queen. */
typedef void nq_solution_sink(const uint8_t *columns, void *context);

/* One thread's working memory. */
typedef struct nq_lister nq_lister;

size_t nq_lister_bytes(const nq_search_kernels *kernels);

/* Returns null if memory is short. Release it with free(). */
nq_lister *nq_lister_new(const nq_search_kernels *kernels);

/* Passes every solution to the sink, in order, unless it is stopped. The columns are padded with
 * zeros to NQ_MAX_SIZE. */
void nq_lister_list(nq_lister *lister, const nq_problem *problem, const nq_stop_flag *stop,
                    nq_solution_sink *sink, void *context);

#endif
