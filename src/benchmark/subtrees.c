#include "benchmark/subtrees.h"

#include <stdlib.h>

#include "base/error.h"
#include "schedule/runner.h"
#include "search/search.h"

/* Any change to the subtrees needs a new name. A test derives both numbers by a textbook search. */
const nq_workload nq_subtrees_workload = {
    .name = "subtrees-1",
    .signature = UINT64_C(0x77f41b67cfa9af),
    .nodes = 1141190286,
};

enum { SUBTREE_COST = 2000000 }; /* nanoseconds, roughly */

/* One unit for each subtree and repeat. */
typedef struct workload_sum {
    nq_sum sum;
    nq_sum *subtrees[SUBTREE_COUNT];
    uint32_t keys[SUBTREE_COUNT];
} workload_sum;

nq_subtree nq_workload_subtree(int index)
{
    int top = 0, second = 0;
    for (int pair = 0; index >= 0; pair++) {
        top = pair / SUBTREES_SIZE;
        second = pair % SUBTREES_SIZE;
        index -= abs(top - second) > 1;
    }
    nq_subtree subtree = {nq_problem_empty_board(SUBTREES_SIZE), 2166136261u};
    nq_problem_fix_queen(&subtree.problem, 0, top);
    nq_problem_fix_queen(&subtree.problem, 1, second);
    for (int row = 0; row < SUBTREES_SIZE; row++) /* FNV-1a, a word at a time */
        subtree.key = (subtree.key ^ subtree.problem.open[row]) * 16777619u;
    return subtree;
}

static nq_batch batch(const nq_sum *sum, uint64_t index)
{
    (void)sum;
    return (nq_batch){.first_unit = index, .unit_count = 1, .cost = SUBTREE_COST};
}

static nq_status count_unit(const nq_sum *sum, void *scratch, const nq_assignment *assignment,
                            nq_u128 *value)
{
    const workload_sum *all = (const workload_sum *)sum;
    const nq_sum *subtree = all->subtrees[assignment->unit % SUBTREE_COUNT];
    nq_status status = sum_count_unit(subtree, scratch, 0, assignment->stop, value);
    *value *= all->keys[assignment->unit % SUBTREE_COUNT];
    return status;
}

static nq_status recount_unit(const nq_sum *sum, uint64_t unit, const nq_stop_flag *stop,
                              nq_u128 *value)
{
    const workload_sum *all = (const workload_sum *)sum;
    nq_status status = sum_recount_unit(all->subtrees[unit % SUBTREE_COUNT], 0, stop, value);
    *value *= all->keys[unit % SUBTREE_COUNT];
    return status;
}

static void close_subtrees(nq_sum *sum)
{
    workload_sum *all = (workload_sum *)sum;
    for (int i = 0; i < SUBTREE_COUNT; i++)
        sum_close(all->subtrees[i]);
    free(all);
}

static const nq_sum_methods methods = {batch, count_unit, recount_unit, close_subtrees};

/* Each subtree stays one unit, so the score does not depend on how the engine would split it. */
nq_status nq_open_subtrees(const nq_job *job, int repeats, nq_sum **sum, nq_error *error)
{
    workload_sum *all = malloc(sizeof *all);
    if (!all)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    *sum = &all->sum;
    uint64_t units = (uint64_t)SUBTREE_COUNT * repeats;
    *all = (workload_sum){.sum = {.methods = &methods,
                                  .definition = nq_subtrees_workload.name,
                                  .unit_count = units,
                                  .batch_count = units}};
    for (int i = 0; i < SUBTREE_COUNT; i++) {
        nq_subtree subtree = nq_workload_subtree(i);
        nq_status status = nq_search_open_split(
            &subtree.problem, nq_search_kernels_for(job->kernel), 0, &all->subtrees[i]);
        if (status != NQ_OK)
            return fail_plainly(error, status);
        all->keys[i] = subtree.key;
    }
    all->sum.scratch_bytes = all->subtrees[0]->scratch_bytes;
    return NQ_OK;
}

nq_status nq_time_subtrees(const nq_job *job, const nq_sum *sum, nq_result *result, nq_error *error)
{
    nq_run_report report;
    nq_monitor monitor = nq_monitor_start(&job->options, 0);
    nq_status status = nq_run_sum(sum, &job->team, &monitor, &report, error);
    if (status != NQ_OK)
        return status;
    if (report.total != (nq_u128)nq_subtrees_workload.signature * job->team.threads)
        return NQ_FAIL(error, NQ_ERROR_CHECK,
                       "wrong answer: the %s kernel's counts do not give the workload's signature",
                       nq_kernel_name(job->kernel));
    *result = nq_job_result(job, report.team);
    result->seconds = nq_monitor_seconds(&monitor);
    result->check = NQ_CHECK_MATCH;
    result->idle_share = report.idle_share;
    result->units = sum->unit_count;
    return NQ_OK;
}
