#include "job/definitions.h"

#include "join/join.h"
#include "search/search.h"
#include "search/symmetric.h"

#define UNUSED __attribute__((unused))

static nq_status open_join(const nq_problem *problem, nq_kernel kernel, nq_caches caches,
                           nq_sum **sum)
{
    return nq_join_open(problem, nq_join_kernels_for(kernel), caches, sum);
}

static nq_status open_search(const nq_problem *problem, nq_kernel kernel, nq_caches caches UNUSED,
                             nq_sum **sum)
{
    return nq_search_open(problem, nq_search_kernels_for(kernel), sum);
}

static nq_status open_half_turn(const nq_problem *problem, nq_kernel kernel UNUSED,
                                nq_caches caches UNUSED, nq_sum **sum)
{
    return nq_symmetric_open(problem->size, NQ_HALF_TURN, sum);
}

static nq_status open_quarter_turn(const nq_problem *problem, nq_kernel kernel UNUSED,
                                   nq_caches caches UNUSED, nq_sum **sum)
{
    return nq_symmetric_open(problem->size, NQ_QUARTER_TURN, sum);
}

const nq_definition *nq_definitions(void)
{
    static const nq_definition table[] = {
        {"join/1", NQ_KIND_ALL, NQ_ENGINE_JOIN, open_join},
        {"search/1", NQ_KIND_ALL, NQ_ENGINE_SEARCH, open_search},
        {"half-turn/1", NQ_KIND_HALF_TURN, NQ_ENGINE_SEARCH, open_half_turn},
        {"quarter-turn/1", NQ_KIND_QUARTER_TURN, NQ_ENGINE_SEARCH, open_quarter_turn},
        {0},
    };
    return table;
}
