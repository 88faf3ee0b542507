/* The solutions through each square. The total is counted on its own, so that it can judge them. */
#include "api/sized.h"
#include "base/clock.h"
#include "base/error.h"
#include "base/total.h"
#include "board/symmetry.h"
#include "job/plan.h"
#include "schedule/monitor.h"

/* Several counts that report as one. Squares are numbered row by row. */
typedef struct survey {
    const nq_plan *plan;
    int counts, counts_done;
    double start_seconds, reported_seconds;
    double idle_seconds;
    nq_result result; /* the total's, with the effort of all the counts */
    nq_u128 squares[NQ_MAX_SIZE * NQ_MAX_SIZE];
} survey;

static bool is_open(const nq_problem *problem, int square)
{
    return has_bit(problem->open[square / problem->size], square % problem->size);
}

/* Gives each square the first of its images under the problem's own symmetries. Returns how many
 * open squares lead a class. */
static int find_leaders(const nq_problem *problem, int *leaders)
{
    int size = problem->size, squares = size * size, classes = 0;
    for (int square = 0; square < squares; square++)
        leaders[square] = square;
    for (nq_board_symmetry symmetry = 1; symmetry < BOARD_SYMMETRIES; symmetry++) {
        if (!nq_problem_has_symmetry(problem, symmetry))
            continue;
        for (int square = 0; square < squares; square++) {
            nq_square to =
                image_of_square((nq_square){square / size, square % size}, size, symmetry);
            int image = to.row * size + to.column;
            leaders[square] = image < leaders[square] ? image : leaders[square];
        }
    }
    for (int square = 0; square < squares; square++)
        classes += leaders[square] == square && is_open(problem, square);
    return classes;
}

static void report_progress(const nq_progress *of_count, void *context)
{
    survey *map = context;
    const nq_options *options = &map->plan->options;
    nq_progress progress = nq_progress_by_work(
        wall_seconds() - map->start_seconds, (map->counts_done + of_count->fraction) / map->counts,
        map->result.units + of_count->units_done);
    if (!options->on_progress || progress.seconds < map->reported_seconds + NQ_MONITOR_SECONDS)
        return;
    map->reported_seconds = progress.seconds;
    options->on_progress(&progress, options->progress_context);
}

static nq_status count_part(survey *map, const nq_request *request, nq_u128 *solutions,
                            nq_error *error)
{
    nq_options options = map->plan->options;
    options.on_progress = report_progress;
    options.progress_context = map;
    nq_result part = {.struct_size = sizeof part};
    nq_status status = nq_count(request, &options, &part, error);
    if (status != NQ_OK)
        return status;

    *solutions = total_to_u128(part.solutions);
    map->idle_seconds += part.idle_share * part.seconds;
    if (map->counts_done++ == 0) {
        map->result = part;
    } else {
        map->result.cpu_seconds += part.cpu_seconds;
        map->result.units += part.units;
    }
    report_progress(&(nq_progress){0}, map); /* a brief count reports nothing itself */
    return NQ_OK;
}

/* Fills the survey's result and squares: a plain count, then one with a fixed queen per class. */
static nq_status count_squares(survey *map, nq_error *error)
{
    const nq_problem *problem = &map->plan->problem;
    nq_request plain = map->plan->request;
    int size = problem->size, leaders[NQ_MAX_SIZE * NQ_MAX_SIZE];
    map->counts = 1 + find_leaders(problem, leaders);

    nq_u128 total;
    nq_status status = count_part(map, &plain, &total, error);
    for (int square = 0; status == NQ_OK && square < size * size; square++) {
        if (leaders[square] != square) {
            map->squares[square] = map->squares[leaders[square]];
        } else if (is_open(problem, square)) {
            nq_request with_queen = plain;
            with_queen.queens[square / size] |= UINT32_C(1) << square % size;
            status = count_part(map, &with_queen, &map->squares[square], error);
        }
    }
    return status;
}

/* Every solution has one queen in each row and in each column. */
static nq_status check_lines(const survey *map, nq_error *error)
{
    int size = map->plan->problem.size;
    for (int line = 0; line < 2 * size; line++) {
        bool is_row = line < size;
        nq_u128 sum = 0;
        for (int i = 0; i < size; i++)
            sum += map->squares[is_row ? line * size + i : i * size + line - size];
        char found[NQ_TOTAL_TEXT_SIZE], total[NQ_TOTAL_TEXT_SIZE];
        if (sum != total_to_u128(map->result.solutions))
            return NQ_FAIL(error, NQ_ERROR_CHECK,
                           "%s %d of the heat map adds up to %s, but the total is %s",
                           is_row ? "row" : "column", line % size + 1,
                           nq_total_text(total_from_u128(sum), found),
                           nq_total_text(map->result.solutions, total));
    }
    return NQ_OK;
}

static nq_status map_plan(const nq_plan *plan, nq_total *squares, nq_result *result,
                          nq_error *error)
{
    if (plan->request.kind != NQ_KIND_ALL)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT,
                       "a heat map covers all solutions, not only the %s ones",
                       nq_kind_name(plan->request.kind));
    survey map = {.plan = plan, .start_seconds = wall_seconds()};
    nq_status status = count_squares(&map, error);
    if (status == NQ_OK)
        status = check_lines(&map, error);
    if (status != NQ_OK)
        return status;

    for (int square = 0; square < plan->problem.size * plan->problem.size; square++)
        squares[square] = total_from_u128(map.squares[square]);
    map.result.seconds = wall_seconds() - map.start_seconds;
    map.result.idle_share = map.idle_seconds / map.result.seconds;
    nq_sized_write(result, &map.result, sizeof map.result);
    return NQ_OK;
}

nq_status nq_heatmap(const nq_request *request, const nq_options *options, nq_total *squares,
                     nq_result *result, nq_error *error)
{
    if (!squares)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "the heat map's squares are NULL");
    nq_plan plan;
    nq_status status = nq_sized_check(result, "nq_result", error);
    if (status == NQ_OK)
        status = nq_plan_make(request, options, &plan, error);
    if (status != NQ_OK)
        return status;
    status = map_plan(&plan, squares, result, error);
    nq_plan_release(&plan);
    return status;
}
