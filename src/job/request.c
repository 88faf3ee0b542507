#include "job/request.h"

#include <inttypes.h>

#include "base/error.h"
#include "simd/isa.h"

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

nq_status nq_check_request(const nq_request *request, nq_error *error)
{
    if (request->size < 0 || request->size > NQ_MAX_SIZE)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "the size must be from 0 to %d, not %d",
                       NQ_MAX_SIZE, request->size);
    if (!nq_engine_name(request->engine))
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "there is no engine %d", request->engine);
    if (!nq_kind_name(request->kind))
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "there is no kind %d", request->kind);
    if (is_symmetric_kind(request->kind) && request->engine != NQ_ENGINE_AUTO &&
        request->engine != NQ_ENGINE_SEARCH)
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

nq_status nq_check_options(const nq_options *options, nq_error *error)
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

nq_problem nq_problem_of(const nq_request *request)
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
