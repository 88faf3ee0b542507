/* Ordered listing. Workers take branches in order, solve them and format their boards. The calling
 * thread only passes the finished records on. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "api/sized.h"
#include "base/clock.h"
#include "base/error.h"
#include "board/symmetry.h"
#include "job/plan.h"
#include "listing/reorder.h"
#include "platform/memory.h"
#include "platform/system.h"
#include "schedule/monitor.h"
#include "search/mirror.h"

enum { MIRROR_BYTES = 40 << 20 }; /* leaves a lone worker well under 64 MiB */

/* Unlike a count, a listing visits all eight images of each board. */
enum { LISTING_SLOWDOWN = 8 };

typedef struct listing {
    const nq_plan *plan;
    nq_list_output output;
    nq_reorder_buffer *relay;
    nq_lister **listers;
    nq_stop_flag stop;
    pthread_mutex_t branches_lock;
    nq_branches branches;
    nq_mirror *mirror; /* if any, it gives the branches */
} listing;

typedef struct list_worker {
    listing *job;
    int number;
    nq_chunk *chunk; /* NULL once the listing has been stopped */
} list_worker;

static void format_solution(const uint8_t *columns, void *context)
{
    list_worker *worker = context;
    const listing *job = worker->job;
    int size = job->plan->problem.size;
    if (job->plan->request.kind == NQ_KIND_DISTINCT && !nq_is_least_of_class(columns, size))
        return;
    if (worker->chunk && worker->chunk->count == worker->chunk->capacity) {
        nq_reorder_send(job->relay, worker->number);
        worker->chunk = nq_reorder_acquire(job->relay, worker->number);
    }
    if (!worker->chunk)
        return;
    char *record = worker->chunk->records + worker->chunk->count++ * job->output.record_bytes;
    job->output.format(columns, size, record, job->output.context);
}

static bool take_branch(listing *job, int worker, nq_branch *branch)
{
    pthread_mutex_lock(&job->branches_lock);
    bool found = job->mirror ? nq_mirror_next(job->mirror, branch)
                             : nq_branches_next(&job->branches, branch);
    if (found)
        nq_reorder_take_number(job->relay, worker);
    pthread_mutex_unlock(&job->branches_lock);
    return found;
}

static void list_branches(void *context, int number)
{
    listing *job = context;
    list_worker worker = {job, number, NULL};
    nq_lister *lister = job->listers[number];
    nq_branch branch;
    while ((worker.chunk = nq_reorder_acquire(job->relay, number)) &&
           take_branch(job, number, &branch)) {
        if (job->mirror)
            nq_mirror_list(job->mirror, &branch, lister, &job->stop, format_solution, &worker);
        else
            nq_lister_list(lister, &branch.problem, &job->stop, format_solution, &worker);
        if (!worker.chunk)
            return;
        worker.chunk->ends_number = true;
        worker.chunk->ends_work = branch.is_last;
        worker.chunk->share = branch.share;
        nq_reorder_send(job->relay, number);
    }
}

static nq_status pass_records_on(listing *job, nq_error *error)
{
    const nq_options *options = &job->plan->options;
    double start = wall_seconds(), reported_seconds = 0, fraction = 0;
    uint64_t branches_done = 0;
    for (bool going = true; going;) {
        if (nq_cancel_requested(options->cancel))
            return fail_plainly(error, NQ_CANCELLED);
        double seconds = wall_seconds() - start;
        if (options->on_progress && seconds >= reported_seconds + NQ_MONITOR_SECONDS) {
            reported_seconds = seconds;
            nq_progress progress = nq_progress_by_work(seconds, fraction, branches_done);
            options->on_progress(&progress, options->progress_context);
        }

        const nq_chunk *chunk = nq_reorder_receive(job->relay);
        if (!chunk)
            continue;
        if (chunk->count)
            going = job->output.write(chunk->records, chunk->count, job->output.context);
        going = going && !chunk->ends_work;
        fraction += chunk->share;
        branches_done += chunk->ends_number;
        nq_reorder_release(job->relay);
    }
    return NQ_OK;
}

static nq_status run_team(listing *job, nq_error *error)
{
    nq_team *team;
    nq_status status = nq_team_start(&job->plan->team, list_branches, job, &team, error);
    if (status != NQ_OK)
        return status;
    status = pass_records_on(job, error);
    job->stop = true;
    nq_reorder_close(job->relay);
    nq_team_finish(team);
    return status;
}

static nq_status list_plan(const nq_plan *plan, nq_list_output output, nq_error *error)
{
    if (is_symmetric_kind(plan->request.kind))
        return NQ_FAIL(error, NQ_ERROR_UNSUPPORTED, "%s solutions can be counted, but not listed",
                       nq_kind_name(plan->request.kind));
    int workers = plan->team.threads;
    const nq_search_kernels *kernels = nq_search_kernels_for(plan->kernel);
    size_t worker_bytes = nq_reorder_bytes_per_worker() + nq_lister_bytes(kernels);
    bool brief = LISTING_SLOWDOWN * (double)nq_search_cost(&plan->problem) <= NQ_BRIEF_COST;
    nq_status status = brief ? NQ_OK : nq_check_memory(worker_bytes, workers, error);
    if (status != NQ_OK)
        return status;

    /* The mirror only saves time, so it gives way when memory is short. */
    bool distinct = plan->request.kind == NQ_KIND_DISTINCT;
    bool mirrored = !distinct && nq_mirror_applies(&plan->problem) &&
                    (brief || nq_system_memory("") >= workers * worker_bytes + MIRROR_BYTES);
    void *kept_boards = mirrored ? nq_system_map(MIRROR_BYTES, true) : NULL;
    listing job = {.plan = plan,
                   .output = output,
                   .relay = nq_reorder_new(workers, output.record_bytes),
                   .listers = calloc((size_t)workers, sizeof(nq_lister *)),
                   .branches_lock = PTHREAD_MUTEX_INITIALIZER};
    if (kept_boards)
        job.mirror = nq_mirror_new(plan->problem.size, kept_boards, MIRROR_BYTES);
    nq_branches_start(&job.branches, &plan->problem, distinct);
    int ready = 0;
    while (job.relay && job.listers && (job.mirror || !mirrored) && ready < workers &&
           (job.listers[ready] = nq_lister_new(kernels)))
        ready++;

    status = ready == workers ? run_team(&job, error) : fail_plainly(error, NQ_ERROR_MEMORY);
    while (ready)
        free(job.listers[--ready]);
    free(job.listers);
    nq_mirror_free(job.mirror);
    nq_system_unmap(kept_boards, MIRROR_BYTES);
    nq_reorder_free(job.relay);
    pthread_mutex_destroy(&job.branches_lock);
    return status;
}

nq_status nq_list_formatted(const nq_request *request, const nq_options *options,
                            const nq_list_output *output, nq_error *error)
{
    nq_list_output ours;
    nq_status status = nq_sized_read(&ours, sizeof ours, output, "nq_list_output", error);
    if (status != NQ_OK)
        return status;
    if (!ours.format || !ours.write)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "nq_list_output needs both format and write");
    if (ours.record_bytes < 1 || ours.record_bytes > NQ_MAX_RECORD_BYTES)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "record_bytes must be from 1 to %d, not %zu",
                       NQ_MAX_RECORD_BYTES, ours.record_bytes);
    nq_plan plan;
    status = nq_plan_make(request, options, &plan, error);
    if (status != NQ_OK)
        return status;
    status = list_plan(&plan, ours, error);
    nq_plan_release(&plan);
    return status;
}

/* nq_list is the same with the bare columns as records. */

typedef struct bare_board {
    uint8_t size, columns[NQ_MAX_SIZE];
} bare_board;

typedef struct board_visitor {
    nq_board_callback *on_board;
    void *context;
} board_visitor;

static void copy_board(const uint8_t *columns, int size, char *record, void *context)
{
    (void)context;
    bare_board *board = (bare_board *)record;
    board->size = (uint8_t)size;
    memcpy(board->columns, columns, (size_t)size);
}

static bool visit_boards(const char *records, size_t count, void *context)
{
    const board_visitor *visitor = context;
    const bare_board *boards = (const bare_board *)records;
    for (size_t i = 0; i < count; i++)
        if (!visitor->on_board(boards[i].columns, boards[i].size, visitor->context))
            return false;
    return true;
}

nq_status nq_list(const nq_request *request, const nq_options *options, nq_board_callback *on_board,
                  void *context, nq_error *error)
{
    if (!on_board)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "nq_list needs a callback");
    board_visitor visitor = {on_board, context};
    nq_list_output output = {sizeof output, sizeof(bare_board), copy_board, visit_boards, &visitor};
    return nq_list_formatted(request, options, &output, error);
}
