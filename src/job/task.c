#include "job/task.h"

#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/error.h"
#include "job/engine.h"
#include "job/job.h"
#include "platform/system.h"
#include "schedule/runner.h"

/* From this cost per thread (in nanoseconds) on, checking the kernel adds about 1% at most. */
static const double LONG_RUN_COST = 1e9;

/* Below this cost a job ends before it can touch much of its scratch. */
static const double BRIEF_RUN_COST = 1e7;

static nq_status open_sum(nq_task *task, const char *definition, nq_error *error)
{
    const nq_plan *plan = &task->plan;
    return nq_job_open_as(definition, &plan->problem, plan->request.kind, plan->engine,
                          plan->kernel, plan->caches, &task->sum, error);
}

static nq_status make_plan(nq_task *task, const nq_request *request, const nq_options *options,
                           nq_error *error)
{
    nq_plan plan;
    nq_status status = nq_plan_make(request, options, &plan, error);
    if (status == NQ_OK)
        task->plan = plan;
    return status;
}

nq_status nq_task_open(nq_task *task, const nq_request *request, const nq_options *options,
                       nq_error *error)
{
    nq_status status = make_plan(task, request, options, error);
    return status == NQ_OK ? open_sum(task, NULL, error) : status;
}

void nq_task_close(nq_task *task)
{
    if (task->sum)
        task->sum->methods->close(task->sum);
    nq_plan_release(&task->plan);
    *task = (nq_task){0};
}

nq_job_identity nq_task_record(const nq_task *task)
{
    nq_job_identity job = {.request = task->plan.request,
                           .problem = task->plan.problem,
                           .unit_count = task->sum->unit_count,
                           .batch_digest = nq_batch_digest(task->sum)};
    job.request.engine = task->plan.engine;
    snprintf(job.definition, sizeof job.definition, "%s", task->sum->definition);
    return job;
}

static nq_status check_same_request(const nq_job_identity *wanted, const nq_job_identity *found,
                                    const char *source, nq_error *error)
{
    const nq_request *ours = &wanted->request, *theirs = &found->request;
#define ANOTHER_JOB(format, ...)                                                                   \
    NQ_FAIL(error, NQ_ERROR_ARGUMENT, "%s holds another job: " format, source, __VA_ARGS__)
    if (theirs->size != ours->size)
        return ANOTHER_JOB("size %d, not %d", theirs->size, ours->size);
    if (theirs->kind != ours->kind)
        return ANOTHER_JOB("%s solutions, not %s", nq_kind_name(theirs->kind),
                           nq_kind_name(ours->kind));
    if (memcmp(&found->problem, &wanted->problem, sizeof found->problem) != 0)
        return ANOTHER_JOB("size %d, but other queens, blocked squares or white rows", ours->size);
    if (theirs->engine != ours->engine)
        return ANOTHER_JOB("the %s engine's units, not the %s engine's",
                           nq_engine_name(theirs->engine), nq_engine_name(ours->engine));
#undef ANOTHER_JOB
    return NQ_OK;
}

nq_status nq_check_same_job(const nq_job_identity *wanted, const nq_job_identity *found,
                            const char *source, nq_error *error)
{
    nq_status status = check_same_request(wanted, found, source, error);
    if (status != NQ_OK)
        return status;
    if (strcmp(found->definition, wanted->definition) != 0)
        return NQ_FAIL(error, NQ_ERROR_UNSUPPORTED,
                       "%s numbers its work units in another way: as %s, not %s", source,
                       found->definition, wanted->definition);
    if (found->unit_count != wanted->unit_count || found->batch_digest != wanted->batch_digest)
        return NQ_FAIL(error, NQ_ERROR_UNSUPPORTED,
                       "%s numbers its work units (%s) in another way; use the version of nqueens "
                       "that it comes from",
                       source, found->definition);
    return NQ_OK;
}

nq_status nq_task_restore(nq_task *task, const nq_job_identity *job, const char *source,
                          const nq_options *options, nq_error *error)
{
    nq_status status = make_plan(task, &job->request, options, error);
    if (status != NQ_OK)
        return status;
    status = open_sum(task, job->definition, error);
    if (status == NQ_ERROR_UNSUPPORTED)
        return NQ_FAIL(error, status,
                       "%s numbers its work units in another way: nqueens %s does not know the "
                       "definition %s; use the version that it comes from",
                       source, nq_version(), job->definition);
    if (status != NQ_OK)
        return status;
    nq_job_identity restored = nq_task_record(task);
    return nq_check_same_job(&restored, job, source, error);
}

nq_status nq_task_resume(nq_task *task, const nq_job_identity *stored, const char *source,
                         nq_error *error)
{
    nq_job_identity wanted = nq_task_record(task);
    if (strcmp(wanted.definition, stored->definition) == 0)
        return nq_check_same_job(&wanted, stored, source, error);
    if (task->plan.request.engine == NQ_ENGINE_AUTO)
        wanted.request.engine = stored->request.engine;
    nq_status status = check_same_request(&wanted, stored, source, error);
    if (status != NQ_OK)
        return status;
    nq_options options = task->plan.options;
    nq_task_close(task);
    return nq_task_restore(task, stored, source, &options, error);
}

static nq_status check_memory(const nq_sum *sum, int threads, nq_error *error)
{
    double needed = (double)nq_run_memory(sum, threads);
    double available = (double)nq_system_memory("");
    if (needed <= available)
        return NQ_OK;
    double mebibyte = 1 << 20, each = (double)sum->scratch_bytes;
    return NQ_FAIL(error, NQ_ERROR_MEMORY,
                   "this job needs up to %.0f MiB of memory (%.0f MiB a thread), but the %.0f MiB "
                   "available hold only %d threads",
                   needed / mebibyte, each / mebibyte, available / mebibyte,
                   (int)(available / each));
}

nq_status nq_check_before_start(const nq_plan *plan, const nq_sum *work, nq_error *error)
{
    double cost = (double)nq_sum_cost(work);
    nq_status status =
        cost > BRIEF_RUN_COST ? check_memory(work, plan->team.threads, error) : NQ_OK;
    if (status == NQ_OK && cost / plan->team.threads > LONG_RUN_COST)
        status = nq_engine_check_kernel(plan->engine, plan->kernel, error);
    return status;
}

nq_run_record nq_task_run_record(const nq_task *task, int rank)
{
    const nq_plan *plan = &task->plan;
    nq_run_record run = {.started = time(NULL), .rank = rank, .threads = plan->team.threads};
    /* Not SQLite's generator, which repeats itself after a fork. */
    if (getentropy(&run.token, sizeof run.token) != 0)
        run.token = run.started << 32 | getpid();
    snprintf(run.version, sizeof run.version, "%s", nq_version());
    snprintf(run.kernel, sizeof run.kernel, "%s", nq_kernel_name(plan->kernel));
    snprintf(run.runtime, sizeof run.runtime, "%s", nq_runtime_name(plan->team.runtime));
    gethostname(run.host, sizeof run.host - 1);
    return run;
}
