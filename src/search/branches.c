#include "search/lister.h"
#include "search/tree.h"

enum {
    BRANCH_NODES = 1 << 19, /* enough to fill vectors, yet its boards fit the second-level cache */
    DESCENTS = 12,
};

/* Any queen on an edge can be turned into the top row. So in the least board of a class, none is
 * nearer to a corner than the top queen is to the top left. */
static void keep_edges_from_corners(nq_problem *problem)
{
    int last = problem->size - 1;
    if (last < 0 || !problem->open[0])
        return;
    int margin = lowest_bit(problem->open[0]);
    for (int i = 0; i <= last; i++)
        if (i < margin || last - i < margin) {
            nq_problem_block_square(problem, 0, i);
            nq_problem_block_square(problem, last, i);
            nq_problem_block_square(problem, i, 0);
            nq_problem_block_square(problem, i, last);
        }
}

void nq_branches_start(nq_branches *branches, const nq_problem *problem, bool distinct)
{
    branches->distinct = distinct;
    branches->depth = 1;
    branches->rest[0] = (nq_branch){.problem = *problem, .share = 1, .is_last = true};
}

bool nq_branches_next(nq_branches *branches, nq_branch *branch)
{
    if (!branches->depth)
        return false;
    *branch = branches->rest[--branches->depth];
    for (;;) {
        if (branches->distinct)
            keep_edges_from_corners(&branch->problem);
        nq_tree tree;
        if (!nq_tree_plant(&branch->problem, &tree) || !tree.levels ||
            nq_tree_estimate(&tree, DESCENTS) <= BRANCH_NODES)
            return true;

        /* Each entry of `rest` comes from a later row than the one below it, so they all fit. */
        nq_branch *rest = &branches->rest[branches->depth++];
        *rest = *branch;
        branch->is_last = false;
        branch->share /= count_bits(tree.open[0]);
        rest->share -= branch->share;
        nq_tree_cut_first(&tree, &branch->problem, &rest->problem);
    }
}
