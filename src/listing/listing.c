#include "listing/listing.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/error.h"
#include "board/symmetry.h"
#include "job/job.h"
#include "job/request.h"
#include "listing/reorder.h"
#include "platform/memory.h"
#include "platform/system.h"
#include "schedule/monitor.h"
#include "search/mirror.h"

enum { MIRROR_BYTES = 40 << 20 }; /* leaves a lone worker well under 64 MiB */

/* Unlike a count, a listing visits all eight images of each board. */
enum { LISTING_SLOWDOWN = 8 };

typedef struct listing {
    const nq_job *job;
    nq_list_output output;
    nq_reorder_buffer *buffer;
    nq_lister **listers;
    nq_stop_flag stop;
    pthread_mutex_t branches_lock;
    nq_branches branches;
    nq_mirror *mirror; /* if any, it gives the branches */

    /* The calling thread's own. Workers read the fields above for every board. */
    _Alignas(128) double fraction;
    uint64_t branches_done;
} listing;

typedef struct list_worker {
    listing *list;
    int number;
    nq_chunk *chunk; /* NULL once the listing has been stopped */
} list_worker;

static void format_solution(const uint8_t *columns, void *context)
{
    list_worker *worker = context;
    const listing *list = worker->list;
    int size = list->job->problem.size;
    if (list->job->request.kind == NQ_KIND_DISTINCT && !nq_is_least_of_class(columns, size))
        return;
    if (worker->chunk && worker->chunk->count == worker->chunk->capacity) {
        nq_reorder_send(list->buffer, worker->number);
        worker->chunk = nq_reorder_acquire(list->buffer, worker->number);
    }
    if (!worker->chunk)
        return;
    char *record = worker->chunk->records + worker->chunk->count++ * list->output.record_bytes;
    list->output.format(columns, size, record, list->output.context);
}

static bool take_branch(listing *list, int worker, nq_branch *branch)
{
    pthread_mutex_lock(&list->branches_lock);
    bool found = list->mirror ? nq_mirror_next(list->mirror, branch)
                              : nq_branches_next(&list->branches, branch);
    if (found)
        nq_reorder_take_number(list->buffer, worker);
    pthread_mutex_unlock(&list->branches_lock);
    return found;
}

static void list_branches(void *context, int number)
{
    listing *list = context;
    list_worker worker = {list, number, NULL};
    nq_lister *lister = list->listers[number];
    nq_branch branch;
    while ((worker.chunk = nq_reorder_acquire(list->buffer, number)) &&
           take_branch(list, number, &branch)) {
        if (list->mirror)
            nq_mirror_list(list->mirror, &branch, lister, &list->stop, format_solution, &worker);
        else
            nq_lister_list(lister, &branch.problem, &list->stop, format_solution, &worker);
        if (!worker.chunk)
            return;
        worker.chunk->ends_number = true;
        worker.chunk->ends_work = branch.is_last;
        worker.chunk->share = branch.share;
        nq_reorder_send(list->buffer, number);
    }
}

static nq_progress measure_progress(void *context, double seconds)
{
    const listing *list = context;
    return nq_progress_by_work(seconds, list->fraction, list->branches_done);
}

static nq_status pass_records_on(void *context, bool *done, nq_error *error __attribute__((unused)))
{
    listing *list = context;
    const nq_chunk *chunk = nq_reorder_receive(list->buffer);
    if (!chunk)
        return NQ_OK;
    bool stopped =
        chunk->count && !list->output.write(chunk->records, chunk->count, list->output.context);
    *done = stopped || chunk->ends_work;
    list->fraction += chunk->share;
    list->branches_done += chunk->ends_number;
    nq_reorder_release(list->buffer);
    return NQ_OK;
}

static nq_status list_on_team(listing *list, nq_error *error)
{
    nq_monitor monitor = nq_monitor_start(&list->job->options, 0);
    nq_monitor_measure_by(&monitor, measure_progress, list);
    nq_team *team;
    nq_status status = nq_monitor_check(&monitor, error);
    if (status == NQ_OK)
        status = nq_team_start(&list->job->team, list_branches, list, &team, error);
    if (status != NQ_OK)
        return status;
    status = nq_monitor_loop(&monitor, pass_records_on, list, error);
    list->stop = true;
    nq_reorder_close(list->buffer);
    nq_team_finish(team);
    return status;
}

static nq_status list_job(const nq_job *job, nq_list_output output, nq_error *error)
{
    if (is_symmetric_kind(job->request.kind))
        return NQ_FAIL(error, NQ_ERROR_UNSUPPORTED, "%s solutions can be counted, but not listed",
                       nq_kind_name(job->request.kind));
    int workers = job->team.threads;
    const nq_search_kernels *kernels = nq_search_kernels_for(job->kernel);
    size_t worker_bytes = nq_reorder_bytes_per_worker() + nq_lister_bytes(kernels);
    bool brief = LISTING_SLOWDOWN * (double)nq_search_cost(&job->problem) <= NQ_BRIEF_COST;
    nq_status status = brief ? NQ_OK : nq_check_memory(worker_bytes, workers, error);
    if (status != NQ_OK)
        return status;

    /* The mirror only saves time, so it gives way when memory is short. */
    bool distinct = job->request.kind == NQ_KIND_DISTINCT;
    bool mirrored = !distinct && nq_mirror_applies(&job->problem) &&
                    (brief || nq_system_memory("") >= workers * worker_bytes + MIRROR_BYTES);
    void *kept_boards = mirrored ? nq_system_map(MIRROR_BYTES, true) : NULL;
    listing list = {.job = job,
                    .output = output,
                    .buffer = nq_reorder_new(workers, output.record_bytes),
                    .listers = calloc((size_t)workers, sizeof(nq_lister *)),
                    .branches_lock = PTHREAD_MUTEX_INITIALIZER};
    if (kept_boards)
        list.mirror = nq_mirror_new(job->problem.size, kept_boards, MIRROR_BYTES);
    nq_branches_start(&list.branches, &job->problem, distinct);
    int ready = 0;
    while (list.buffer && list.listers && (list.mirror || !mirrored) && ready < workers &&
           (list.listers[ready] = nq_lister_new(kernels)))
        ready++;

    status = ready == workers ? list_on_team(&list, error) : fail_plainly(error, NQ_ERROR_MEMORY);
    while (ready)
        free(list.listers[--ready]);
    free(list.listers);
    nq_mirror_free(list.mirror);
    nq_system_unmap(kept_boards, MIRROR_BYTES);
    nq_reorder_free(list.buffer);
    pthread_mutex_destroy(&list.branches_lock);
    return status;
}

nq_status nq_list_records(const nq_request *request, const nq_options *options,
                          const nq_list_output *output, nq_error *error)
{
    nq_job job;
    nq_status status = nq_job_prepare(&job, request, options, error);
    if (status == NQ_OK)
        status = list_job(&job, *output, error);
    nq_job_close(&job);
    return status;
}
