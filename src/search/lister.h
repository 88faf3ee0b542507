/* Listing in lexicographic order: the tree is cut into branches, which any thread may then list. */
#ifndef NQ_SEARCH_LISTER_H
#define NQ_SEARCH_LISTER_H

#include "search/search.h"

/* A problem whose first rows are settled. Branches are a fraction of a millisecond's work. */
typedef struct nq_branch {
    nq_problem problem;
    double share; /* of the whole listing, roughly */
    bool is_last;
    size_t index; /* its place among a mirror's branches */
} nq_branch;

/* Hands out the branches of a problem in order. */
typedef struct nq_branches {
    bool distinct;
    int depth;
    nq_branch rest[NQ_MAX_SIZE + 1]; /* what is still to come, nearest last */
} nq_branches;

/* With `distinct`, which needs the empty board, branches leave out most boards that are not the
 * least of their class. nq_is_least_of_class() finds the others. */
void nq_branches_start(nq_branches *branches, const nq_problem *problem, bool distinct);

/* Returns false after the last one; there is at least one. Takes microseconds, so a branch may
 * prove to be empty. */
bool nq_branches_next(nq_branches *branches, nq_branch *branch);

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
