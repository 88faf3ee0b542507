#include "job/definitions.h"

#include "cover/cover.h"
#include "join/join.h"
#include "search/search.h"
#include "search/symmetric.h"

static nq_status open_join(nq_opening with, nq_sum **sum)
{
    return nq_join_open(with.problem, nq_join_kernels_for(with.kernel), with.caches, sum);
}

static nq_status open_star_join(nq_opening with, nq_sum **sum)
{
    return nq_star_join_open(with.problem->size, nq_star_kernels_for(with.kernel), with.caches,
                             with.cancel, sum);
}

static nq_status open_search(nq_opening with, nq_sum **sum)
{
    return nq_search_open(with.problem, nq_search_kernels_for(with.kernel), sum);
}

static nq_status open_cover(nq_opening with, nq_sum **sum)
{
    return nq_cover_open(with.problem, nq_cover_kernels_for(with.kernel), sum);
}

static nq_status open_half_turn(nq_opening with, nq_sum **sum)
{
    return nq_symmetric_open(with.problem->size, NQ_HALF_TURN, sum);
}

static nq_status open_quarter_turn(nq_opening with, nq_sum **sum)
{
    return nq_symmetric_open(with.problem->size, NQ_QUARTER_TURN, sum);
}

/* The sizes of the empty boards are large enough to fill the widest vectors. */
static nq_status open_join_check(nq_kernel kernel, nq_sum **sum)
{
    nq_problem problem = nq_problem_empty_board(14);
    return nq_join_open_for_check(&problem, nq_join_kernels_for(kernel), sum);
}

static nq_status open_star_join_check(nq_kernel kernel, nq_sum **sum)
{
    return nq_star_join_open_for_check(14, nq_star_kernels_for(kernel), sum);
}

static nq_status open_search_check(nq_kernel kernel, nq_sum **sum)
{
    nq_problem problem = nq_problem_empty_board(12);
    return nq_search_open(&problem, nq_search_kernels_for(kernel), sum);
}

/* Only the largest board uses every lane. Queens in every other row make it brief. */
static nq_status open_cover_check(nq_kernel kernel, nq_sum **sum)
{
    nq_problem problem = nq_problem_empty_board(NQ_MAX_SIZE);
    for (int row = 0; row < NQ_MAX_SIZE - 2; row += 2)
        nq_problem_fix_queen(&problem, row, (2 * row + 1) % (NQ_MAX_SIZE - 1));
    return nq_cover_open(&problem, nq_cover_kernels_for(kernel), sum);
}

const nq_definition *nq_definitions(void)
{
    static const nq_definition table[] = {
        {"join/2", NQ_KIND_ALL, NQ_ENGINE_JOIN, .open = open_star_join,
         .open_for_check = open_star_join_check, .needs_empty_board = true,
         .suits = nq_star_join_suits},
        {"join/1", NQ_KIND_ALL, NQ_ENGINE_JOIN, .open = open_join,
         .open_for_check = open_join_check},
        {"search/1", NQ_KIND_ALL, NQ_ENGINE_SEARCH, .open = open_search,
         .open_for_check = open_search_check},
        {"cover/1", NQ_KIND_ALL, NQ_ENGINE_COVER, .open = open_cover,
         .open_for_check = open_cover_check},
        {"half-turn/1", NQ_KIND_HALF_TURN, NQ_ENGINE_SEARCH, .open = open_half_turn},
        {"quarter-turn/1", NQ_KIND_QUARTER_TURN, NQ_ENGINE_SEARCH, .open = open_quarter_turn},
        {0},
    };
    return table;
}
