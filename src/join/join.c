/* Opens the join's sums with their usual kernels and tuning. */
#include "join/join.h"

#include "join/tiles/tiles.h"
#include "join/turns/turns.h"

const nq_join_kernels *nq_join_kernels_for(nq_kernel kernel)
{
    return NQ_TABLE_FOR(nq_join_kernels, kernel);
}

nq_status nq_join_open(const nq_problem *problem, const nq_join_kernels *kernels, nq_caches caches,
                       nq_sum **sum)
{
    return nq_turns_open(problem, kernels, nq_usual_tuning(problem->size, caches.level2_bytes),
                         sum);
}

nq_status nq_join_open_for_check(const nq_problem *problem, const nq_join_kernels *kernels,
                                 nq_sum **sum)
{
    nq_join_tuning tuning = nq_usual_tuning(problem->size, 0);
    tuning.prefix.large_tables_from_size = tuning.prefix.fitted_lists_from_size = 0;
    tuning.arbitrary_seed = 1;
    return nq_turns_open(problem, kernels, tuning, sum);
}

const nq_star_kernels *nq_star_kernels_for(nq_kernel kernel)
{
    return NQ_TABLE_FOR(nq_star_kernels, kernel);
}

nq_status nq_star_join_open(int size, const nq_star_kernels *kernels, nq_caches caches,
                            const nq_cancel *cancel, nq_sum **sum)
{
    return nq_tiles_open(size, kernels, nq_usual_tuning(size, caches.level2_bytes), cancel, sum);
}

nq_status nq_star_join_open_for_check(int size, const nq_star_kernels *kernels, nq_sum **sum)
{
    nq_join_tuning tuning = nq_usual_tuning(size, 0);
    tuning.star.lookahead_from_excess = 0;
    return nq_tiles_open(size, kernels, tuning, NULL, sum);
}

/* Shards of different definitions do not merge, so a change here needs a step in CHANGELOG.md. */
bool nq_star_join_suits(const nq_problem *problem)
{
    return problem->size >= 25;
}
