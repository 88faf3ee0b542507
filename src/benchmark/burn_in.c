/* Each worker does whole counts by itself, on one hardware thread. So a wrong total has only one
 * CPU to blame. */
#include "api/sized.h"
#include "base/clock.h"
#include "base/error.h"
#include "base/total.h"
#include "board/published.h"
#include "job/engine.h"
#include "job/plan.h"
#include "platform/cpus.h"
#include "platform/memory.h"
#include "platform/system.h"
#include "schedule/monitor.h"
#include "schedule/queue.h"

typedef struct trial {
    const nq_plan *plan;
    nq_sum *sum;
    nq_stop_flag ended;   /* for any reason */
    nq_stop_flag aborted; /* only this cuts a worker's first count short */
    _Atomic uint64_t counts;
    nq_status status; /* this and `error` belong to whoever set `aborted` */
    nq_error *error;
} trial;

/* Returns whether this is the first failure, which is the one to report. */
static bool abort_trial(trial *run, nq_status status)
{
    bool first = !atomic_exchange(&run->aborted, true);
    if (first)
        run->status = status;
    run->ended = true;
    return first;
}

static nq_status count_alone(const nq_sum *sum, void *scratch, const nq_stop_flag *stop,
                             nq_u128 *total)
{
    *total = 0;
    for (uint64_t unit = 0; unit < sum->unit_count; unit++) {
        nq_u128 value;
        nq_status status = sum->methods->count_unit(sum, scratch, unit, stop, &value);
        if (status != NQ_OK)
            return status;
        *total += value;
    }
    return NQ_OK;
}

static void judge(trial *run, nq_u128 total)
{
    const nq_plan *plan = run->plan;
    char text[NQ_TOTAL_TEXT_SIZE];
    if (nq_published_check(plan->problem.size, NQ_KIND_ALL, total) == NQ_CHECK_MATCH)
        run->counts++;
    else if (abort_trial(run, NQ_ERROR_CHECK))
        nq_error_set(run->error,
                     "CPU %d gave a wrong answer: %s for size %d, with the %s engine's %s kernel",
                     nq_system_current_cpu(), nq_total_text(total_from_u128(total), text),
                     plan->problem.size, nq_engine_name(plan->engine),
                     nq_kernel_name(plan->kernel));
}

static void keep_counting(void *context, int worker)
{
    (void)worker;
    trial *run = context;
    size_t bytes = run->sum->scratch_bytes;
    void *scratch = bytes ? nq_system_map(bytes, true) : NULL;
    nq_status status = bytes && !scratch ? NQ_ERROR_MEMORY : NQ_OK;
    for (const nq_stop_flag *stop = &run->aborted; status == NQ_OK && !stop_requested(stop);
         stop = &run->ended) {
        nq_u128 total;
        status = count_alone(run->sum, scratch, stop, &total);
        if (status == NQ_OK)
            judge(run, total);
    }
    if (status != NQ_OK && status != NQ_CANCELLED && abort_trial(run, status))
        fail_plainly(run->error, status);
    nq_system_unmap(scratch, bytes);
}

static void watch(trial *run, nq_team *team, double start, double seconds)
{
    const nq_options *options = &run->plan->options;
    while (!nq_team_wait(team, NQ_MONITOR_SECONDS)) {
        double spent = wall_seconds() - start;
        if (spent >= seconds)
            run->ended = true;
        nq_progress progress = nq_progress_by_time(spent, seconds, run->counts);
        if (options->on_progress)
            options->on_progress(&progress, options->progress_context);
        if (nq_cancel_requested(options->cancel) && abort_trial(run, NQ_CANCELLED))
            fail_plainly(run->error, NQ_CANCELLED);
    }
}

static nq_status run_trial(const nq_plan *plan, double seconds, nq_result *result, nq_error *error)
{
    if (!nq_problem_is_empty_board(&plan->problem) || plan->request.kind != NQ_KIND_ALL ||
        plan->problem.size > NQ_MAX_BURN_IN_SIZE || !(seconds > 0))
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT,
                       "a burn-in needs a time above zero and a plain count of size at most %d",
                       NQ_MAX_BURN_IN_SIZE);
    trial run = {.plan = plan, .error = error};
    nq_status status =
        nq_engine_open(plan->engine, plan->kernel, &plan->problem, plan->caches, &run.sum, error);
    if (status != NQ_OK)
        return status;

    nq_team *team;
    double start = wall_seconds();
    if ((double)nq_sum_cost(run.sum) > NQ_BRIEF_COST)
        status = nq_check_memory(run.sum->scratch_bytes, plan->team.threads, error);
    if (status == NQ_OK)
        status = nq_team_start(&plan->team, keep_counting, &run, &team, error);
    if (status == NQ_OK) {
        watch(&run, team, start, seconds);
        nq_result outcome = nq_plan_result(plan, nq_team_finish(team));
        outcome.seconds = wall_seconds() - start;
        outcome.check = NQ_CHECK_MATCH;
        outcome.units = run.counts;
        status = run.status;
        if (status == NQ_OK)
            nq_sized_write(result, &outcome, sizeof outcome);
    }
    run.sum->methods->close(run.sum);
    return status;
}

nq_status nq_burn_in(const nq_request *request, const nq_options *options, double seconds,
                     nq_result *result, nq_error *error)
{
    nq_plan plan;
    nq_status status = nq_sized_check(result, "nq_result", error);
    if (status == NQ_OK)
        status = nq_plan_make_with_topology(request, options, &plan, error);
    if (status != NQ_OK)
        return status;
    plan.team.pin = NQ_PIN_THREADS;
    if (!plan.options.threads) /* every CPU, however small the board */
        plan.team.threads = nq_default_threads().threads;
    status = run_trial(&plan, seconds, result, error);
    nq_plan_release(&plan);
    return status;
}
