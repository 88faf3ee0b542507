#include "job/engine.h"

#include <inttypes.h>
#include <string.h>

#include "base/error.h"
#include "job/definitions.h"
#include "join/join.h"
#include "platform/system.h"
#include "search/search.h"

/* Large enough to fill the widest vectors. */
enum { JOIN_CHECK_SIZE = 14, SEARCH_CHECK_SIZE = 12 };

/* Whether `name` is the whole definition, or a term of a chain's. */
static bool has_term(const char *definition, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = definition; (at = strstr(at, name)); at++)
        if ((at == definition || at[-1] == '*') && (!at[length] || at[length] == '+'))
            return true;
    return false;
}

nq_status nq_engine_open_as(const char *named, nq_kind kind, nq_engine engine, nq_kernel kernel,
                            const nq_problem *problem, nq_caches caches, nq_sum **sum,
                            nq_error *error)
{
    for (const nq_definition *row = nq_definitions(); row->name; row++) {
        if (row->kind != kind || row->engine != engine || (named && !has_term(named, row->name)))
            continue;
        nq_status status = row->open(problem, kernel, caches, sum);
        if (status != NQ_OK)
            return NQ_FAIL(error, status, "cannot set up the %s engine: %s", nq_engine_name(engine),
                           nq_status_message(status));
        return NQ_OK;
    }
    return fail_plainly(error, NQ_ERROR_UNSUPPORTED);
}

nq_status nq_engine_open(nq_engine engine, nq_kernel kernel, const nq_problem *problem,
                         nq_caches caches, nq_sum **sum, nq_error *error)
{
    return nq_engine_open_as(NULL, NQ_KIND_ALL, engine, kernel, problem, caches, sum, error);
}

/* One side of the comparison. */
typedef struct witness {
    nq_sum *sum;
    void *scratch;
} witness;

static nq_status open_witness(nq_engine engine, nq_kernel kernel, witness *side, nq_error *error)
{
    nq_problem problem =
        nq_problem_empty_board(engine == NQ_ENGINE_JOIN ? JOIN_CHECK_SIZE : SEARCH_CHECK_SIZE);
    nq_status status =
        engine == NQ_ENGINE_JOIN
            ? nq_join_open_for_check(&problem, nq_join_kernels_for(kernel), &side->sum)
            : nq_search_open(&problem, nq_search_kernels_for(kernel), &side->sum);
    if (status != NQ_OK)
        return fail_plainly(error, status);
    side->scratch = nq_system_map(side->sum->scratch_bytes, false);
    return side->scratch ? NQ_OK : fail_plainly(error, NQ_ERROR_MEMORY);
}

static void close_witness(witness *side)
{
    if (!side->sum)
        return;
    nq_system_unmap(side->scratch, side->sum->scratch_bytes);
    side->sum->methods->close(side->sum);
}

static nq_status count_unit(const witness *side, uint64_t unit, nq_u128 *value, nq_error *error)
{
    nq_stop_flag never = false;
    nq_status status =
        side->sum->methods->count_unit(side->sum, side->scratch, unit, &never, value);
    return status == NQ_OK ? NQ_OK : fail_plainly(error, status);
}

nq_status nq_engine_check_kernel(nq_engine engine, nq_kernel kernel, nq_error *error)
{
    if (kernel == NQ_KERNEL_PORTABLE)
        return NQ_OK;
    witness chosen = {0}, portable = {0};
    nq_status status = open_witness(engine, kernel, &chosen, error);
    if (status == NQ_OK)
        status = open_witness(engine, NQ_KERNEL_PORTABLE, &portable, error);
    for (uint64_t unit = 0; status == NQ_OK && unit < chosen.sum->unit_count; unit++) {
        nq_u128 found = 0, expected = 0;
        status = count_unit(&chosen, unit, &found, error);
        if (status == NQ_OK)
            status = count_unit(&portable, unit, &expected, error);
        if (status == NQ_OK && found != expected)
            status = NQ_FAIL(error, NQ_ERROR_CHECK,
                             "self-check failed: the %s engine's %s and portable kernels differ "
                             "on unit %" PRIu64 "; suspect the compiler or the CPU",
                             nq_engine_name(engine), nq_kernel_name(kernel), unit);
    }
    close_witness(&chosen);
    close_witness(&portable);
    return status;
}
