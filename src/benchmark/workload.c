#include "benchmark/workload.h"

#include <stdlib.h>

#include "api/sized.h"
#include "base/clock.h"
#include "base/error.h"
#include "job/plan.h"
#include "schedule/runner.h"
#include "search/search.h"

/* Any change to the subtrees needs a new name. A test derives both numbers by a textbook search. */
static const nq_workload workload = {
    .name = "subtrees-1",
    .signature = UINT64_C(0x77f41b67cfa9af),
    .nodes = 1141190286,
};

enum { SUBTREE_COST = 2000000 }; /* nanoseconds, roughly */

/* One unit for each subtree and thread. */
typedef struct workload_sum {
    nq_sum sum;
    nq_sum *subtrees[WORKLOAD_SUBTREES];
    uint32_t keys[WORKLOAD_SUBTREES];
} workload_sum;

const nq_workload *nq_describe_workload(void)
{
    return &workload;
}

nq_subtree nq_workload_subtree(int index)
{
    int top = 0, second = 0;
    for (int pair = 0; index >= 0; pair++) {
        top = pair / WORKLOAD_SIZE;
        second = pair % WORKLOAD_SIZE;
        index -= abs(top - second) > 1;
    }
    nq_subtree subtree = {nq_problem_empty_board(WORKLOAD_SIZE), 2166136261u};
    nq_problem_fix_queen(&subtree.problem, 0, top);
    nq_problem_fix_queen(&subtree.problem, 1, second);
    for (int row = 0; row < WORKLOAD_SIZE; row++) /* FNV-1a, a word at a time */
        subtree.key = (subtree.key ^ subtree.problem.open[row]) * 16777619u;
    return subtree;
}

static nq_batch batch(const nq_sum *sum, uint64_t index)
{
    (void)sum;
    return (nq_batch){.first_unit = index, .unit_count = 1, .cost = SUBTREE_COST};
}

static nq_status count_unit(const nq_sum *sum, void *scratch, uint64_t unit,
                            const nq_stop_flag *stop, nq_u128 *value)
{
    const workload_sum *all = (const workload_sum *)sum;
    const nq_sum *subtree = all->subtrees[unit % WORKLOAD_SUBTREES];
    nq_status status = subtree->methods->count_unit(subtree, scratch, 0, stop, value);
    *value *= all->keys[unit % WORKLOAD_SUBTREES];
    return status;
}

static void close_subtrees(nq_sum *sum)
{
    workload_sum *all = (workload_sum *)sum;
    for (int i = 0; i < WORKLOAD_SUBTREES && all->subtrees[i]; i++)
        all->subtrees[i]->methods->close(all->subtrees[i]);
}

static const nq_sum_methods methods = {
    .batch = batch, .count_unit = count_unit, .close = close_subtrees};

/* Each subtree stays one unit, so the score does not depend on how the engine would split it. */
static nq_status open_subtrees(const nq_plan *plan, workload_sum *all, nq_error *error)
{
    uint64_t units = (uint64_t)WORKLOAD_SUBTREES * plan->team.threads;
    *all = (workload_sum){.sum = {.methods = &methods,
                                  .definition = workload.name,
                                  .unit_count = units,
                                  .batch_count = units}};
    for (int i = 0; i < WORKLOAD_SUBTREES; i++) {
        nq_subtree subtree = nq_workload_subtree(i);
        nq_status status = nq_search_open_split(
            &subtree.problem, nq_search_kernels_for(plan->kernel), 0, &all->subtrees[i]);
        if (status != NQ_OK)
            return fail_plainly(error, status);
        all->keys[i] = subtree.key;
    }
    all->sum.scratch_bytes = all->subtrees[0]->scratch_bytes;
    return NQ_OK;
}

static nq_status time_subtrees(const nq_plan *plan, const nq_sum *sum, nq_result *result,
                               nq_error *error)
{
    nq_run_report report;
    double start = wall_seconds();
    nq_status status = nq_run_sum(sum, &plan->team, &plan->options, &report, error);
    if (status != NQ_OK)
        return status;
    if (report.total != (nq_u128)workload.signature * plan->team.threads)
        return NQ_FAIL(error, NQ_ERROR_CHECK,
                       "wrong answer: the %s kernel's counts do not give the workload's signature",
                       nq_kernel_name(plan->kernel));
    nq_result outcome = nq_plan_result(plan, report.team);
    outcome.seconds = wall_seconds() - start;
    outcome.check = NQ_CHECK_MATCH;
    outcome.idle_share = report.idle_share;
    outcome.units = sum->unit_count;
    nq_sized_write(result, &outcome, sizeof outcome);
    return NQ_OK;
}

nq_status nq_run_workload(const nq_options *options, nq_result *result, nq_error *error)
{
    nq_request request = {
        .struct_size = sizeof request, .size = WORKLOAD_SIZE, .engine = NQ_ENGINE_SEARCH};
    nq_plan plan;
    nq_status status = nq_sized_check(result, "nq_result", error);
    if (status == NQ_OK)
        status = nq_plan_make_with_topology(&request, options, &plan, error);
    if (status != NQ_OK)
        return status;

    workload_sum all;
    status = open_subtrees(&plan, &all, error);
    if (status == NQ_OK)
        status = time_subtrees(&plan, &all.sum, result, error);
    close_subtrees(&all.sum);
    nq_plan_release(&plan);
    return status;
}
