/* Lists the empty board with half the search. The second half of the listing is the first, mirrored
 * and backwards, so the first half's boards are kept while memory lasts. */
#ifndef NQ_LISTING_MIRROR_H
#define NQ_LISTING_MIRROR_H

#include "listing/branch_lister.h"

typedef struct nq_mirror nq_mirror;

/* Beyond size 16, too few of the boards would fit to matter. */
bool nq_mirror_applies(const nq_problem *problem);

/* Keeps boards in the caller's memory. Returns NULL if memory is short. */
nq_mirror *nq_mirror_new(int size, void *memory, size_t bytes);
void nq_mirror_free(nq_mirror *mirror);

/* As nq_branches_next. One thread at a time may call it. */
bool nq_mirror_next(nq_mirror *mirror, nq_list_branch *branch);

/* As nq_branch_lister_list, for a branch from nq_mirror_next. Threads may list branches in any
 * order, and none waits for another: boards that are not at hand are searched for. */
void nq_mirror_list(nq_mirror *mirror, const nq_list_branch *branch, nq_branch_lister *lister,
                    const nq_stop_flag *stop, nq_solution_sink *sink, void *context);

#endif
