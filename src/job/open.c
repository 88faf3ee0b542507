/* Opens a job's sum from the table of definitions. */
#include "base/error.h"
#include "job/definitions.h"
#include "job/job.h"
#include "sum/chain.h"

static bool is_wanted(const nq_job *job, const nq_definition *row, const char *stored)
{
    if (row->needs_empty_board && !nq_problem_is_empty_board(&job->problem))
        return false;
    if (stored)
        return is_term_of(row, stored);
    if (job->request.definition && row->kind == NQ_KIND_ALL)
        return strcmp(row->name, job->request.definition) == 0;
    return !row->suits || row->suits(&job->problem);
}

/* `kind` is never DISTINCT. */
static nq_status open_kind(nq_job *job, nq_kind kind, const char *definition, nq_sum **sum,
                           nq_error *error)
{
    nq_engine engine = kind == NQ_KIND_ALL ? job->engine : NQ_ENGINE_SEARCH;
    for (const nq_definition *row = nq_definitions(); row->name; row++) {
        if (row->kind != kind || row->engine != engine || !is_wanted(job, row, definition))
            continue;
        if (!job->definition)
            job->definition = row->name;
        nq_status status = row->open(
            (nq_opening){&job->problem, job->kernel, job->caches, job->options.cancel}, sum);
        if (status == NQ_CANCELLED)
            return fail_plainly(error, status);
        if (status != NQ_OK)
            return NQ_FAIL(error, status, "cannot set up the %s engine: %s", nq_engine_name(engine),
                           nq_status_message(status));
        return NQ_OK;
    }
    return fail_plainly(error, NQ_ERROR_UNSUPPORTED);
}

/* Burnside's lemma: eight times the classes is the sum, over the eight symmetries, of the solutions
 * that each leaves alone. The four mirrors leave none alone, except on the two smallest boards. */
static nq_status open_distinct(nq_job *job, const char *definition, nq_error *error)
{
    static const nq_kind kinds[] = {NQ_KIND_ALL, NQ_KIND_HALF_TURN, NQ_KIND_QUARTER_TURN};
    nq_term terms[] = {{.weight = job->problem.size > 1 ? 1 : 1 + 4}, {.weight = 1}, {.weight = 2}};
    size_t count = sizeof terms / sizeof *terms;
    nq_status status = NQ_OK;
    for (size_t i = 0; status == NQ_OK && i < count; i++)
        status = open_kind(job, kinds[i], definition, &terms[i].sum, error);
    if (status == NQ_OK && nq_chain_open(terms, count, &job->sum) != NQ_OK)
        status = fail_plainly(error, NQ_ERROR_MEMORY);
    if (status != NQ_OK)
        nq_terms_close(terms, count);
    return status;
}

nq_status nq_job_open(nq_job *job, const char *definition, nq_error *error)
{
    if (job->request.kind == NQ_KIND_DISTINCT)
        return open_distinct(job, definition, error);
    return open_kind(job, job->request.kind, definition, &job->sum, error);
}
