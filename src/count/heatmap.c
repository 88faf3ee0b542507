/* The solutions through each square. The total is counted on its own, so that it can judge them. */

#include <math.h>

#include "base/error.h"
#include "base/total.h"
#include "board/symmetry.h"
#include "count/count.h"
#include "cover/cover.h"
#include "job/engine_choice.h"
#include "job/job.h"
#include "schedule/runner.h"

static const double SET_UP_COST = 3e6; /* of a count by the join, in nanoseconds */

/* Several counts that report as one. Squares are numbered row by row. */
typedef struct heatmap {
    const nq_job *job;
    int counts, counts_done;
    double first_share;  /* of the work, for the plain count; the others share the rest equally */
    nq_progress current; /* of the count under way */
    nq_monitor monitor;
    double idle_seconds;
    nq_result result; /* the total's, with the effort of all the counts */
    nq_u128 squares[NQ_MAX_SIZE * NQ_MAX_SIZE];
} heatmap;

static bool is_open(const nq_problem *problem, int square)
{
    return has_bit(problem->open[square / problem->size], square % problem->size);
}

/* Gives each square the first of its images under the problem's own symmetries. Returns how many
 * classes of open squares there are. */
static int find_representatives(const nq_problem *problem, int *representatives)
{
    int size = problem->size, squares = size * size, classes = 0;
    for (int square = 0; square < squares; square++)
        representatives[square] = square;
    for (nq_board_symmetry symmetry = 1; symmetry < BOARD_SYMMETRIES; symmetry++) {
        if (!nq_problem_has_symmetry(problem, symmetry))
            continue;
        for (int square = 0; square < squares; square++) {
            nq_square to =
                image_of_square((nq_square){square / size, square % size}, size, symmetry);
            int image = to.row * size + to.column;
            representatives[square] =
                image < representatives[square] ? image : representatives[square];
        }
    }
    for (int square = 0; square < squares; square++)
        classes += representatives[square] == square && is_open(problem, square);
    return classes;
}

static nq_progress measure_progress(void *context, double seconds)
{
    const heatmap *map = context;
    double done = map->counts_done + map->current.fraction;
    double fraction = done <= 1
                          ? done * map->first_share
                          : 1 - (1 - map->first_share) * (map->counts - done) / (map->counts - 1);
    return nq_progress_by_work(seconds, fraction, map->result.units + map->current.units_done);
}

static void report_progress(const nq_progress *of_count, void *context)
{
    heatmap *map = context;
    map->current = *of_count;
    nq_monitor_report(&map->monitor);
}

/* A map that has reported any progress ends by reporting all of it. */
static void report_end(heatmap *map)
{
    const nq_options *options = &map->job->options;
    nq_progress whole = nq_progress_by_work(map->result.seconds, 1, map->result.units);
    if (map->monitor.reported_seconds > 0)
        options->on_progress(&whole, options->progress_context);
}

static nq_options options_of_part(heatmap *map)
{
    nq_options options = map->job->options;
    options.on_progress = report_progress;
    options.progress_context = map;
    return options;
}

static nq_status count_part(heatmap *map, const nq_request *request, nq_u128 *solutions,
                            nq_error *error)
{
    nq_options options = options_of_part(map);
    nq_result part;
    nq_status status = nq_compute_count(request, &options, &(nq_long_run){0}, &part, error);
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

/* One count with a fixed queen for each class of squares. */
static nq_status count_by_class(heatmap *map, const int *representatives, nq_error *error)
{
    const nq_problem *problem = &map->job->problem;
    const int size = problem->size;
    nq_status status = NQ_OK;
    for (int square = 0; status == NQ_OK && square < size * size; square++) {
        if (representatives[square] != square) {
            map->squares[square] = map->squares[representatives[square]];
        } else if (is_open(problem, square)) {
            nq_request with_queen = map->job->request;
            with_queen.engine = names_its_engine(map->job) ? map->job->engine : NQ_ENGINE_AUTO;
            with_queen.definition = NULL; /* it may need the empty board */
            with_queen.queens[square / size] |= UINT32_C(1) << square % size;
            status = count_part(map, &with_queen, &map->squares[square], error);
        }
    }
    return status;
}

/* One search by the cover engine, which visits every solution. */
static nq_status count_in_one_search(heatmap *map, nq_error *error)
{
    const nq_job *job = map->job;
    nq_square_counts counts = {0};
    nq_sum *sum;
    if (nq_cover_open_by_square(&job->problem, nq_cover_kernels_for(job->kernel), &counts, &sum) !=
        NQ_OK)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    nq_options options = options_of_part(map);
    nq_monitor monitor = nq_monitor_start(&options, 0);
    nq_run_report report = {0};
    nq_status status = nq_run_sum(sum, &job->team, &monitor, &report, error);
    map->idle_seconds += report.idle_share * nq_monitor_seconds(&monitor);
    map->result.cpu_seconds += report.team.cpu_seconds;
    map->result.units += sum->unit_count;
    sum_close(sum);

    const int size = job->problem.size;
    for (int square = 0; square < size * size; square++)
        map->squares[square] = counts.solutions[square / size][square % size];
    return status;
}

/* The counts of one row's squares together take at least as long as the plain count, and each
 * count has its own set-up. If it is, sets the plain count's share of the work. */
static bool one_search_is_faster(const nq_job *job, int classes, double *first_share)
{
    *first_share = 0.5;
    if (job->engine == NQ_ENGINE_COVER)
        return true;
    if (names_its_engine(job) || nq_problem_is_empty_board(&job->problem))
        return false;
    nq_engine_costs costs = nq_engine_costs_of(&job->problem);
    double others = fmin(costs.join, costs.search), plain = fmin(others, costs.cover);
    *first_share = plain / (plain + costs.cover);
    return costs.cover < job->problem.size * others + classes * SET_UP_COST;
}

/* Fills the map's result by a plain count, and then its squares. */
static nq_status count_squares(heatmap *map, nq_error *error)
{
    int representatives[NQ_MAX_SIZE * NQ_MAX_SIZE];
    int classes = find_representatives(&map->job->problem, representatives);
    bool in_one_search = one_search_is_faster(map->job, classes, &map->first_share);
    map->counts = 1 + (in_one_search ? 1 : classes);
    if (!in_one_search)
        map->first_share = 1.0 / map->counts;

    nq_u128 total;
    nq_status status = count_part(map, &map->job->request, &total, error);
    if (status != NQ_OK || !total)
        return status;
    return in_one_search ? count_in_one_search(map, error)
                         : count_by_class(map, representatives, error);
}

/* Every solution has one queen in each row and in each column. */
static nq_status check_lines(const heatmap *map, nq_error *error)
{
    int size = map->job->problem.size;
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

static nq_status map_job(const nq_job *job, nq_total *squares, nq_result *result, nq_error *error)
{
    if (job->request.kind != NQ_KIND_ALL)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT,
                       "a heat map covers all solutions, not only the %s ones",
                       nq_kind_name(job->request.kind));
    heatmap map = {.job = job, .monitor = nq_monitor_start(&job->options, 0)};
    nq_monitor_measure_by(&map.monitor, measure_progress, &map);
    nq_status status = count_squares(&map, error);
    if (status == NQ_OK)
        status = check_lines(&map, error);
    if (status != NQ_OK)
        return status;

    for (int square = 0; square < job->problem.size * job->problem.size; square++)
        squares[square] = total_from_u128(map.squares[square]);
    map.result.seconds = nq_monitor_seconds(&map.monitor);
    map.result.idle_share = map.idle_seconds / map.result.seconds;
    *result = map.result;
    report_end(&map);
    return NQ_OK;
}

nq_status nq_compute_heatmap(const nq_request *request, const nq_options *options,
                             nq_total *squares, nq_result *result, nq_error *error)
{
    nq_job job;
    nq_status status = nq_job_prepare(&job, request, options, error);
    if (status == NQ_OK)
        status = map_job(&job, squares, result, error);
    nq_job_close(&job);
    return status;
}
