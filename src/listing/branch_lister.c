#include "listing/branch_lister.h"

#include <stdlib.h>
#include <string.h>

#include "cover/cover.h"
#include "job/request.h"
#include "search/symmetric.h"
#include "search/tree.h"

enum { MAX_SORTED_BOARDS = 1 << 14, CACHE_LINE = 64 };

struct nq_branch_lister {
    nq_kind kind;
    nq_lister *by_search;
    const nq_cover_kernels *cover_kernels;
    size_t board_count; /* one more than fit, if there are too many */
    uint8_t boards[MAX_SORTED_BOARDS][NQ_MAX_SIZE];
    _Alignas(CACHE_LINE) unsigned char cover_scratch[];
};

static size_t own_bytes(nq_kernel kernel)
{
    return sizeof(nq_branch_lister) + nq_cover_scratch_bytes(nq_cover_kernels_for(kernel));
}

size_t nq_branch_lister_bytes(nq_kernel kernel)
{
    return own_bytes(kernel) + nq_lister_bytes(nq_search_kernels_for(kernel));
}

nq_branch_lister *nq_branch_lister_new(nq_kernel kernel, nq_kind kind)
{
    nq_branch_lister *lister = aligned_alloc(CACHE_LINE, own_bytes(kernel));
    if (!lister)
        return NULL;
    lister->kind = kind;
    lister->cover_kernels = nq_cover_kernels_for(kernel);
    lister->by_search = nq_lister_new(nq_search_kernels_for(kernel));
    if (lister->by_search)
        return lister;
    free(lister);
    return NULL;
}

void nq_branch_lister_free(nq_branch_lister *lister)
{
    if (lister)
        free(lister->by_search);
    free(lister);
}

static bool keep_board(const uint8_t *columns, void *context)
{
    nq_branch_lister *lister = context;
    if (lister->board_count < MAX_SORTED_BOARDS)
        memcpy(lister->boards[lister->board_count], columns, NQ_MAX_SIZE);
    return ++lister->board_count <= MAX_SORTED_BOARDS;
}

static int compare_boards(const void *a, const void *b)
{
    return memcmp(a, b, NQ_MAX_SIZE);
}

/* The cover engine finds the boards in no order, so they are sorted. If there are too many for
 * that, the first free row is settled, a square at a time. */
static void list_by_cover(nq_branch_lister *lister, nq_problem problem, const nq_stop_flag *stop,
                          nq_solution_sink *sink, void *context)
{
    nq_tree tree;
    if (!nq_tree_plant(&problem, &tree))
        return;
    lister->board_count = 0;
    const nq_cover_task task = {lister->cover_scratch, stop, keep_board, lister};
    nq_cover_search(&problem, lister->cover_kernels, &task);
    if (stop_requested(stop))
        return;
    if (lister->board_count > MAX_SORTED_BOARDS) {
        for (uint32_t open = tree.open[0]; open; open &= open - 1) {
            problem.open[tree.row[0]] = open & -open;
            list_by_cover(lister, problem, stop, sink, context);
        }
        return;
    }
    qsort(lister->boards, lister->board_count, sizeof *lister->boards, compare_boards);
    for (size_t i = 0; i < lister->board_count; i++)
        sink(lister->boards[i], context);
}

void nq_branch_lister_list(nq_branch_lister *lister, const nq_list_branch *branch,
                           const nq_stop_flag *stop, nq_solution_sink *sink, void *context)
{
    if (is_symmetric_kind(lister->kind))
        nq_symmetric_list(&branch->problem, turn_of(lister->kind), stop, sink, context);
    else if (branch->engine == NQ_ENGINE_COVER)
        list_by_cover(lister, branch->problem, stop, sink, context);
    else
        nq_lister_list(lister->by_search, &branch->problem, stop, sink, context);
}
