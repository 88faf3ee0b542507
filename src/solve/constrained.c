/* Runs each round of the search on a team of its own.
 *
 * Workers claim tasks in order, and finish every task that they claim. So when one finds a solution
 * and halts the round, no earlier task is left out, and the first solution is among those found.
 *
 * Between rounds, a small board's rival gets its turns: a count, which may show that there is no
 * solution. The rounds alone find solutions, so the clock never decides which one is given. */
#include "solve/constrained.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/error.h"
#include "cover/cover.h"
#include "platform/memory.h"
#include "schedule/driver.h"
#include "solve/proofs.h"
#include "solve/rival.h"
#include "solve/rounds.h"

/* Checking the free memory takes longer than most boards do. */
enum { CHECK_MEMORY_FROM_BYTES = 32 << 20 };

static const double NANOSECONDS_PER_EFFORT = 2;

typedef struct solve_worker {
    nq_solve_scratch scratch;
    nq_task_outcome outcome; /* of its last task */
    int task;
} solve_worker;

typedef struct round_search {
    const nq_lines *lines;
    const nq_team_spec *spec;
    nq_monitor *monitor;
    double budget; /* in nanoseconds of one thread */
    nq_rival rival;
    nq_solvability verdict;
    nq_rounds *rounds;
    solve_worker *workers;
    int workers_used;
    int task_count;
    uint64_t tasks_done;
    const solve_worker *winner;
    atomic_int next_task;
    atomic_bool halted;
} round_search;

static nq_status run_tasks(void *context, int number, void *scratch __attribute__((unused)))
{
    round_search *search = context;
    solve_worker *worker = &search->workers[number];
    while (!search->halted && (worker->task = search->next_task++) < search->task_count) {
        worker->outcome = nq_rounds_run_task(search->rounds, worker->task, &worker->scratch);
        if (worker->outcome != NQ_TASK_DONE)
            search->halted = true;
    }
    return NQ_OK;
}

static void halt_round(void *context)
{
    round_search *search = context;
    search->halted = true;
}

static nq_status run_round(round_search *search, nq_error *error)
{
    nq_team_spec spec = *search->spec;
    if (spec.threads > search->task_count)
        spec.threads = search->task_count;
    if (spec.threads > search->workers_used) {
        size_t bytes = nq_partial_bytes(search->lines);
        search->workers_used = spec.threads;
        nq_status status = bytes * spec.threads < CHECK_MEMORY_FROM_BYTES
                               ? NQ_OK
                               : nq_check_memory(bytes, spec.threads, error);
        if (status != NQ_OK)
            return status;
    }
    search->halted = false;
    nq_driver driver = {.work = run_tasks, .halt = halt_round, .context = search};
    return nq_drive(&driver, &spec, search->monitor, error);
}

static nq_status collect_round(round_search *search, nq_error *error)
{
    search->next_task = 0;
    search->tasks_done += search->task_count;
    for (int i = 0; i < search->workers_used; i++) {
        solve_worker *worker = &search->workers[i];
        if (worker->outcome == NQ_TASK_OUT_OF_MEMORY)
            return fail_plainly(error, NQ_ERROR_MEMORY);
        if (worker->outcome == NQ_TASK_SOLVED &&
            (!search->winner || worker->task < search->winner->task))
            search->winner = worker;
        nq_rounds_collect(search->rounds, &worker->scratch);
    }
    return NQ_OK;
}

/* Plans the next round, unless the verdict is in. */
static nq_status judge_round(round_search *search, double cost_so_far, nq_error *error)
{
    if (search->winner) {
        search->verdict = NQ_SOLVABLE;
        return NQ_OK;
    }
    if (!nq_rounds_plan(search->rounds, &search->task_count))
        return fail_plainly(error, NQ_ERROR_MEMORY);
    nq_status status = NQ_OK;
    if (search->task_count)
        status = nq_rival_take_turn(&search->rival, cost_so_far, error);
    if (!search->task_count || search->rival.verdict == NQ_UNSOLVABLE)
        search->verdict = NQ_UNSOLVABLE;
    return status;
}

static nq_status advance_search(void *context, bool *done, nq_error *error)
{
    round_search *search = context;
    const double cost = (double)nq_rounds_effort(search->rounds) * NANOSECONDS_PER_EFFORT;
    nq_status status = run_round(search, error);
    if (status == NQ_OK)
        status = collect_round(search, error);
    if (status == NQ_OK)
        status = judge_round(search, cost, error);
    /* Only a search without a budget is after the solution itself. */
    if (isfinite(search->budget) && search->verdict == NQ_UNDECIDED)
        search->verdict = search->rival.verdict;
    *done = search->verdict != NQ_UNDECIDED || cost >= search->budget;
    return status;
}

static nq_progress measure_progress(void *context, double seconds)
{
    const round_search *search = context;
    int claimed = search->next_task;
    uint64_t tasks =
        search->tasks_done + (claimed < search->task_count ? claimed : search->task_count);
    /* A solution may come at any moment, and a restart loses ground, so no end is foretold. */
    return (nq_progress){.fraction = nq_rounds_fraction(search->rounds),
                         .seconds = seconds,
                         .seconds_left = -1,
                         .units_done = tasks};
}

static nq_status run_rounds(round_search *search, nq_error *error)
{
    const bool measures = !search->monitor->measure; /* else this is a step in the caller's work */
    if (measures)
        nq_monitor_measure_by(search->monitor, measure_progress, search);
    nq_status status = nq_monitor_check(search->monitor, error);
    if (status == NQ_OK)
        status = nq_monitor_loop(search->monitor, advance_search, search, error);
    if (measures)
        nq_monitor_measure_by(search->monitor, NULL, NULL);
    return status;
}

/* `columns` may be NULL. */
static nq_status search_lines(round_search *search, nq_random random, int32_t *columns,
                              nq_error *error)
{
    search->rounds = nq_rounds_new(search->lines, random);
    search->workers = calloc((size_t)search->spec->threads, sizeof(solve_worker));
    bool ready =
        search->rounds && search->workers && nq_rounds_plan(search->rounds, &search->task_count);
    nq_status status = ready ? run_rounds(search, error) : fail_plainly(error, NQ_ERROR_MEMORY);
    if (status == NQ_OK && search->winner && columns)
        nq_rounds_record(search->rounds, search->winner->task, &search->winner->scratch, columns);
    for (int i = 0; i < search->workers_used; i++)
        nq_partial_free(search->workers[i].scratch.partial);
    free(search->workers);
    nq_rounds_free(search->rounds);
    return status;
}

static nq_status search_board(round_search *search, const nq_board *board, nq_random random,
                              int32_t *columns, nq_error *error)
{
    nq_lines lines;
    nq_status status = nq_lines_open(&lines, board, error);
    search->lines = &lines;
    search->rival = nq_rival_of(board, search->spec, search->monitor);
    if (status == NQ_OK && !lines.queens)
        search->verdict = NQ_SOLVABLE;
    else if (status == NQ_OK && !(nq_match_lines(&lines) && nq_moments_are_reachable(&lines)))
        search->verdict = NQ_UNSOLVABLE;
    else if (status == NQ_OK && search->budget > 0)
        status = search_lines(search, random, columns, error);
    search->lines = NULL;
    nq_lines_close(&lines);
    return status;
}

nq_status nq_solve_constrained(const nq_board *board, nq_random random, const nq_team_spec *team,
                               nq_monitor *monitor, int32_t *columns, bool *found, nq_error *error)
{
    for (size_t i = 0; i < board->queen_count; i++)
        columns[board->queens[i].row] = board->queens[i].column;
    round_search search = {.spec = team, .monitor = monitor, .budget = INFINITY};
    nq_status status = search_board(&search, board, random, columns, error);
    *found = search.verdict == NQ_SOLVABLE;
    return status;
}

nq_status nq_decide(const nq_problem *problem, double budget, const nq_team_spec *team,
                    nq_monitor *monitor, nq_solvability *verdict, nq_error *error)
{
    nq_position queens[NQ_MAX_SIZE], blocked[NQ_MAX_SIZE * NQ_MAX_SIZE];
    nq_board board = {.size = problem->size, .queens = queens, .blocked = blocked};
    nq_problem tightened = *problem;
    *verdict = NQ_UNSOLVABLE;
    if (!nq_tighten(&tightened))
        return NQ_OK;
    for (int row = 0; row < board.size; row++)
        for (int column = 0; column < board.size; column++)
            if (!has_bit(tightened.open[row], column))
                blocked[board.blocked_count++] = (nq_position){row, column};
            else if (count_bits(tightened.open[row]) == 1)
                queens[board.queen_count++] = (nq_position){row, column};
    round_search search = {.spec = team, .monitor = monitor, .budget = budget};
    nq_status status = search_board(&search, &board, (nq_random){0}, NULL, error);
    *verdict = status == NQ_OK ? search.verdict : NQ_UNDECIDED;
    return status;
}
