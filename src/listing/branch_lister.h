/* Lists a branch in order, by the method that suits it. */
#ifndef NQ_LISTING_BRANCH_LISTER_H
#define NQ_LISTING_BRANCH_LISTER_H

#include "listing/branches.h"
#include "search/lister.h"

/* One thread's working memory. */
typedef struct nq_branch_lister nq_branch_lister;

size_t nq_branch_lister_bytes(nq_kernel kernel);

/* Returns NULL if memory is short. */
nq_branch_lister *nq_branch_lister_new(nq_kernel kernel, nq_kind kind);
void nq_branch_lister_free(nq_branch_lister *lister);

/* As nq_lister_list. */
void nq_branch_lister_list(nq_branch_lister *lister, const nq_list_branch *branch,
                           const nq_stop_flag *stop, nq_solution_sink *sink, void *context);

#endif
