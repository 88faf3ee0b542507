#include "job/job.h"

#include "base/error.h"
#include "base/total.h"
#include "board/published.h"
#include "job/engine.h"
#include "sum/chain.h"

/* Burnside's lemma: eight times the classes is the sum, over the eight symmetries, of the solutions
 * that each leaves alone. The four mirrors leave none alone, except on the two smallest boards. */
static nq_status open_distinct(const char *definition, const nq_problem *problem, nq_engine engine,
                               nq_kernel kernel, nq_caches caches, nq_sum **sum, nq_error *error)
{
    nq_term terms[] = {{.weight = problem->size > 1 ? 1 : 1 + 4}, {.weight = 1}, {.weight = 2}};
    nq_status status = nq_engine_open_as(definition, NQ_KIND_ALL, engine, kernel, problem, caches,
                                         &terms[0].sum, error);
    if (status == NQ_OK)
        status = nq_engine_open_as(definition, NQ_KIND_HALF_TURN, NQ_ENGINE_SEARCH, kernel, problem,
                                   caches, &terms[1].sum, error);
    if (status == NQ_OK)
        status = nq_engine_open_as(definition, NQ_KIND_QUARTER_TURN, NQ_ENGINE_SEARCH, kernel,
                                   problem, caches, &terms[2].sum, error);
    size_t count = sizeof terms / sizeof *terms;
    if (status == NQ_OK && nq_chain_open(terms, count, sum) != NQ_OK)
        status = fail_plainly(error, NQ_ERROR_MEMORY);
    if (status != NQ_OK)
        nq_terms_close(terms, count);
    return status;
}

nq_status nq_job_open_as(const char *definition, const nq_problem *problem, nq_kind kind,
                         nq_engine engine, nq_kernel kernel, nq_caches caches, nq_sum **sum,
                         nq_error *error)
{
    if (kind == NQ_KIND_DISTINCT)
        return open_distinct(definition, problem, engine, kernel, caches, sum, error);
    return nq_engine_open_as(definition, kind, kind == NQ_KIND_ALL ? engine : NQ_ENGINE_SEARCH,
                             kernel, problem, caches, sum, error);
}

nq_status nq_job_open(const nq_problem *problem, nq_kind kind, nq_engine engine, nq_kernel kernel,
                      nq_caches caches, nq_sum **sum, nq_error *error)
{
    return nq_job_open_as(NULL, problem, kind, engine, kernel, caches, sum, error);
}

nq_status nq_job_conclude(const nq_problem *problem, nq_kind kind, nq_u128 total, nq_result *result,
                          nq_error *error)
{
    if (total % job_divisor(kind)) {
        char text[NQ_TOTAL_TEXT_SIZE];
        return NQ_FAIL(error, NQ_ERROR_CHECK,
                       "the counts disagree: all + half-turn + 2 quarter-turn solutions give %s, "
                       "which is no multiple of 8",
                       nq_total_text(total_from_u128(total), text));
    }
    nq_u128 solutions = total / job_divisor(kind);
    result->solutions = total_from_u128(solutions);
    result->check = nq_problem_is_empty_board(problem)
                        ? nq_published_check(problem->size, kind, solutions)
                        : NQ_CHECK_UNKNOWN;
    return NQ_OK;
}
