#include "job/plan.h"

#include <inttypes.h>
#include <stdlib.h>

#include "api/sized.h"
#include "base/error.h"
#include "job/engine.h"
#include "platform/cpus.h"
#include "simd/isa.h"

/* Loading hwloc takes milliseconds: more than it could save on a smaller board. */
enum { TOPOLOGY_FROM_SIZE = 17 };

/* A tiny board is done before hundreds of threads could start. */
enum { TINY_BELOW_SIZE = 13, TINY_MAX_THREADS = 8 };

/* Messages count rows and columns from 1, since they are for people. */
static nq_status check_squares(const nq_request *request, nq_error *error)
{
    for (int row = 0; row < NQ_MAX_SIZE; row++) {
        uint32_t queens = request->queens[row], blocked = request->blocked[row];
        uint32_t outside =
            (queens | blocked) & ~first_bits(row < request->size ? request->size : 0);
        if (outside)
            return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "the square %d,%d is off a board of size %d",
                           row + 1, lowest_bit(outside) + 1, request->size);
        if (queens & blocked)
            return NQ_FAIL(error, NQ_ERROR_ARGUMENT,
                           "the queen on %d,%d stands on a blocked square", row + 1,
                           lowest_bit(queens & blocked) + 1);
    }
    return NQ_OK;
}

static nq_status check_request(const nq_request *request, nq_error *error)
{
    if (request->size < 0 || request->size > NQ_MAX_SIZE)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "the size must be from 0 to %d, not %d",
                       NQ_MAX_SIZE, request->size);
    if (!nq_engine_name(request->engine))
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "there is no engine %d", request->engine);
    if (!nq_kind_name(request->kind))
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "there is no kind %d", request->kind);
    if (is_symmetric_kind(request->kind) && request->engine == NQ_ENGINE_JOIN)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "only the search engine counts %s solutions",
                       nq_kind_name(request->kind));
    if (request->white_rows && !request->has_white_rows)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "white_rows is set, but has_white_rows is not");
    if (request->white_rows >> request->size)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT,
                       "the white rows %" PRIx64
                       " have bit %d set, but the board has only %d row%s",
                       request->white_rows, 63 - __builtin_clzll(request->white_rows),
                       request->size, plural(request->size));
    return check_squares(request, error);
}

static nq_status check_options(const nq_options *options, nq_error *error)
{
    if (options->threads < 0 || options->threads > NQ_MAX_THREADS)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "threads must be from 0 to %d, not %d",
                       NQ_MAX_THREADS, options->threads);
    if (!nq_runtime_name(options->runtime))
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "there is no runtime %d", options->runtime);
    if (!nq_pin_name(options->pin))
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "there is no pinning %d", options->pin);
    if (!nq_kernel_name(options->kernel))
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "there is no kernel %d", options->kernel);
    if (!nq_runtime_usable(options->runtime))
        return NQ_FAIL(error, NQ_ERROR_UNSUPPORTED, "this build has no %s runtime",
                       nq_runtime_name(options->runtime));
    if (!nq_kernel_usable(options->kernel))
        return NQ_FAIL(error, NQ_ERROR_UNSUPPORTED,
                       "this CPU cannot run the %s kernel; its best is %s",
                       nq_kernel_name(options->kernel), nq_kernel_name(nq_isa_best()));
    return NQ_OK;
}

static nq_problem problem_of(const nq_request *request)
{
    nq_problem problem = nq_problem_empty_board(request->size);
    if (request->has_white_rows)
        nq_problem_set_white_rows(&problem, (uint32_t)request->white_rows);
    for (int row = 0; row < request->size; row++) {
        problem.open[row] &= ~request->blocked[row];
        for (uint32_t queens = request->queens[row]; queens; queens &= queens - 1)
            nq_problem_fix_queen(&problem, row, lowest_bit(queens));
    }
    return problem;
}

static nq_status plan_team(nq_plan *plan, nq_error *error)
{
    const nq_options *options = &plan->options;
    int size = plan->problem.size;
    int threads = options->threads;
    if (threads == 0) {
        threads = nq_default_threads().threads;
        if (size < TINY_BELOW_SIZE && threads > TINY_MAX_THREADS)
            threads = TINY_MAX_THREADS;
    }

    nq_topology *topology = NULL;
    nq_status status = NQ_OK;
    if (size >= TOPOLOGY_FROM_SIZE || options->pin == NQ_PIN_CORES ||
        options->pin == NQ_PIN_THREADS)
        status = nq_topology_load(&topology, error);
    plan->team = (nq_team_spec){threads, options->runtime, options->pin, topology};
    plan->caches = nq_topology_caches(topology);
    return status;
}

nq_status nq_plan_make(const nq_request *request, const nq_options *options, nq_plan *plan,
                       nq_error *error)
{
    *plan = (nq_plan){.options.struct_size = sizeof plan->options};
    nq_status status = nq_sized_read(&plan->request, sizeof *request, request, "nq_request", error);
    if (status == NQ_OK && options)
        status = nq_sized_read(&plan->options, sizeof *options, options, "nq_options", error);
    if (status == NQ_OK)
        status = check_request(&plan->request, error);
    if (status == NQ_OK)
        status = check_options(&plan->options, error);
    if (status != NQ_OK)
        return status;

    plan->problem = problem_of(&plan->request);
    if (plan->request.kind != NQ_KIND_ALL && !nq_problem_is_empty_board(&plan->problem))
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT,
                       "%s solutions need the empty board, since rotations and reflections do not "
                       "keep its constraints",
                       nq_kind_name(plan->request.kind));
    if (is_symmetric_kind(plan->request.kind)) {
        plan->engine = NQ_ENGINE_SEARCH;
        plan->kernel = NQ_KERNEL_PORTABLE;
    } else {
        plan->engine = plan->request.engine ? plan->request.engine : nq_engine_for(&plan->problem);
        plan->kernel = plan->options.kernel ? plan->options.kernel : nq_isa_best();
    }
    return plan_team(plan, error);
}

void nq_plan_release(nq_plan *plan)
{
    free((void *)plan->team.topology);
}

nq_status nq_plan_make_with_topology(const nq_request *request, const nq_options *options,
                                     nq_plan *plan, nq_error *error)
{
    nq_status status = nq_plan_make(request, options, plan, error);
    if (status != NQ_OK || plan->team.topology)
        return status;
    nq_topology *topology = NULL;
    status = nq_topology_load(&topology, error);
    plan->team.topology = topology;
    plan->caches = nq_topology_caches(topology);
    return status;
}

nq_result nq_plan_result(const nq_plan *plan, nq_team_report team)
{
    return (nq_result){.engine = plan->engine,
                       .kernel = plan->kernel,
                       .runtime = plan->team.runtime,
                       .threads = team.threads,
                       .pinned = team.pinned,
                       .cpu_seconds = team.cpu_seconds};
}
