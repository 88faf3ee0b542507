#include "job/job.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/total.h"
#include "board/published.h"
#include "job/definitions.h"
#include "job/engine_choice.h"
#include "job/request.h"
#include "platform/cpus.h"
#include "simd/isa.h"

/* Loading hwloc takes milliseconds: more than it could save on a smaller board. */
enum { TOPOLOGY_FROM_SIZE = 17 };

/* A tiny board is done before hundreds of threads could start. */
enum { TINY_BELOW_SIZE = 13, TINY_MAX_THREADS = 8 };

static nq_status load_topology(nq_job *job, nq_error *error)
{
    nq_topology *topology = NULL;
    nq_status status = nq_topology_load(&topology, error);
    job->team.topology = topology;
    job->caches = nq_topology_caches(topology);
    return status;
}

static nq_status settle_team(nq_job *job, nq_error *error)
{
    const nq_options *options = &job->options;
    int size = job->problem.size;
    int threads = options->threads;
    if (threads == 0) {
        threads = nq_default_threads().threads;
        if (size < TINY_BELOW_SIZE && threads > TINY_MAX_THREADS)
            threads = TINY_MAX_THREADS;
    }
    job->team = (nq_team_spec){threads, options->runtime, options->pin, NULL};
    job->caches = nq_topology_caches(NULL);
    if (options->pin != NQ_PIN_AUTO && options->pin != NQ_PIN_NONE)
        return load_topology(job, error);
    /* It only adds speed here, and a container may hide it. */
    if (size >= TOPOLOGY_FROM_SIZE && load_topology(job, NULL) == NQ_ERROR_MEMORY)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    return NQ_OK;
}

static nq_status refuse_unknown_definition(const char *name, nq_error *error)
{
    char known[128] = "";
    size_t used = 0;
    for (const nq_definition *row = nq_definitions(); row->name && used < sizeof known; row++)
        used += (size_t)snprintf(known + used, sizeof known - used, ", %s", row->name);
    return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "there is no definition '%s'; there are%s", name,
                   known + 1);
}

/* Checks the definition that the request names, and gives its engine. */
static nq_status adopt_definition(const nq_job *job, nq_engine *engine, nq_error *error)
{
    const nq_request *request = &job->request;
    const nq_definition *row = nq_definitions();
    while (row->name && strcmp(row->name, request->definition) != 0)
        row++;
    if (!row->name)
        return refuse_unknown_definition(request->definition, error);
    if (row->kind != (request->kind == NQ_KIND_DISTINCT ? NQ_KIND_ALL : request->kind))
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "the definition %s counts %s solutions, not %s",
                       row->name, nq_kind_name(row->kind), nq_kind_name(request->kind));
    if (request->engine && request->engine != row->engine)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT,
                       "the definition %s is of the %s engine, not the %s engine", row->name,
                       nq_engine_name(row->engine), nq_engine_name(request->engine));
    if (row->needs_empty_board && !nq_problem_is_empty_board(&job->problem))
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "the definition %s needs the empty board",
                       row->name);
    *engine = row->engine;
    return NQ_OK;
}

nq_status nq_job_prepare(nq_job *job, const nq_request *request, const nq_options *options,
                         nq_error *error)
{
    *job = (nq_job){.request = *request, .options = *options};
    nq_status status = nq_check_request(request, error);
    if (status == NQ_OK)
        status = nq_check_options(options, error);
    if (status != NQ_OK)
        return status;

    job->problem = nq_problem_of(request);
    if (request->kind != NQ_KIND_ALL && !nq_problem_is_empty_board(&job->problem))
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT,
                       "%s solutions need the empty board, since rotations and reflections do not "
                       "keep its constraints",
                       nq_kind_name(request->kind));
    nq_engine engine = request->engine;
    status = request->definition ? adopt_definition(job, &engine, error) : NQ_OK;
    if (status != NQ_OK)
        return status;
    if (is_symmetric_kind(request->kind)) {
        job->engine = NQ_ENGINE_SEARCH;
        job->kernel = NQ_KERNEL_PORTABLE;
    } else {
        job->engine = engine ? engine : nq_engine_for(&job->problem);
        job->kernel = options->kernel ? options->kernel : nq_isa_best();
    }
    return settle_team(job, error);
}

nq_status nq_job_use_whole_machine(nq_job *job, nq_error *error)
{
    if (!job->options.threads)
        job->team.threads = nq_default_threads().threads;
    return job->team.topology ? NQ_OK : load_topology(job, error);
}

void nq_job_close(nq_job *job)
{
    sum_close(job->sum);
    free((void *)job->team.topology);
    *job = (nq_job){0};
}

nq_result nq_job_result(const nq_job *job, nq_team_report team)
{
    return (nq_result){.engine = job->engine,
                       .kernel = job->kernel,
                       .runtime = job->team.runtime,
                       .threads = team.threads,
                       .pinned = team.pinned,
                       .cpu_seconds = team.cpu_seconds,
                       .definition = job->definition};
}

nq_check nq_job_burnside(const nq_job *job, nq_u128 total)
{
    nq_kind kind = job->request.kind;
    if (job->problem.size < 2 || is_symmetric_kind(kind) ||
        !nq_problem_is_empty_board(&job->problem))
        return NQ_CHECK_UNKNOWN;
    bool holds = kind == NQ_KIND_DISTINCT ? total % job_divisor(job) == 0
                                          : nq_burnside_allows(job->problem.size, total);
    return holds ? NQ_CHECK_MATCH : NQ_CHECK_MISMATCH;
}

nq_status nq_job_conclude(const nq_job *job, nq_u128 total, nq_result *result, nq_error *error)
{
    char text[NQ_TOTAL_TEXT_SIZE];
    if (total % job_divisor(job)) {
        return NQ_FAIL(error, NQ_ERROR_CHECK,
                       "the counts disagree: all + half-turn + 2 quarter-turn solutions give %s, "
                       "which is no multiple of 8",
                       nq_total_text(total_from_u128(total), text));
    }
    nq_u128 solutions = total / job_divisor(job);
    result->solutions = total_from_u128(solutions);
    result->check = nq_problem_is_empty_board(&job->problem)
                        ? nq_published_check(job->problem.size, job->request.kind, solutions)
                        : NQ_CHECK_UNKNOWN;
    if (result->check == NQ_CHECK_UNKNOWN && nq_job_burnside(job, total) == NQ_CHECK_MISMATCH)
        return NQ_FAIL(error, NQ_ERROR_CHECK,
                       "the units add up to %s, which Burnside's lemma rules out: all + half-turn "
                       "+ 2 quarter-turn solutions must give a multiple of 8",
                       nq_total_text(result->solutions, text));
    return NQ_OK;
}
