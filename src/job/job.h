/* A job: a request and its options, checked, with every default settled.
 *
 * Preparing a job is enough to list it. To be counted it is also opened, which gives it one sum
 * that holds all that its answer needs.
 */
#ifndef NQ_JOB_JOB_H
#define NQ_JOB_JOB_H

#include "board/problem.h"
#include "platform/team.h"
#include "sum/sum.h"

typedef struct nq_job {
    nq_request request; /* as given */
    nq_options options; /* likewise */
    nq_problem problem;
    nq_engine engine; /* for counting; never AUTO */
    nq_kernel kernel; /* never AUTO */
    nq_team_spec team;
    nq_caches caches;
    /* Both are NULL until the job is opened. A chain goes by the name of its first term. */
    nq_sum *sum;
    const char *definition;
} nq_job;

/* Close the job after a failure too. */
nq_status nq_job_prepare(nq_job *job, const nq_request *request, const nq_options *options,
                         nq_error *error);

/* A small board is prepared with few threads and no topology, since it is done at once. This undoes
 * that, for a benchmark. */
nq_status nq_job_use_whole_machine(nq_job *job, nq_error *error);

/* `definition` is a stored job's, such as "join/1" or "1*join/1+1*half-turn/1+2*quarter-turn/1", or
 * NULL for a new job, which heeds its request's. One that this library does not know gives
 * NQ_ERROR_UNSUPPORTED. */
nq_status nq_job_open(nq_job *job, const char *definition, nq_error *error);

/* Takes a zeroed job too, and leaves one. */
void nq_job_close(nq_job *job);

/* The part of a result that says how the job was run. */
nq_result nq_job_result(const nq_job *job, nq_team_report team);

/* Whether the request chose the engine, by its name or by that of a definition. */
static inline bool names_its_engine(const nq_job *job)
{
    return job->request.engine != NQ_ENGINE_AUTO || job->request.definition;
}

/* A job's sum is this many times its answer. */
static inline unsigned job_divisor(const nq_job *job)
{
    return job->request.kind == NQ_KIND_DISTINCT ? 8 : 1;
}

/* Judges the total of all units by Burnside's lemma, where that applies. */
nq_check nq_job_burnside(const nq_job *job, nq_u128 total);

/* Turns the total of all units into the result's `solutions`, and judges them in its `check`.
 * A total that Burnside's lemma rules out, and that has no published value to differ from, gives
 * NQ_ERROR_CHECK. */
nq_status nq_job_conclude(const nq_job *job, nq_u128 total, nq_result *result, nq_error *error);

#endif
