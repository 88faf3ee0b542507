/* Judges the choice that `auto` makes, against the time that each engine really takes. With
 * --calls, it times listings and heat maps of the same boards instead. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "board/symmetry.h"
#include "families.h"
#include "job/engine_choice.h"

/* `auto` may take this many times as long as the best engine, and this many seconds more. */
static const double ALLOWED_RATIO = 5, ALLOWED_SECONDS = 0.05;

/* No call is waited for longer than this many times the time that its board was grown to. */
static const double PATIENCE = 200;
static const double MOST_OVERSHOOT = 4;

enum { SMALLEST_SIZE = 12, PAGE_BOARDS = 1000 };

typedef enum call { COUNT, FIRST_PAGE, LAST_BOARD, HEATMAP } call;

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

typedef struct deadline {
    double cpu_seconds;
    nq_cancel cancel;
} deadline;

static void watch_deadline(const nq_progress *progress, void *context)
{
    (void)progress;
    deadline *limit = context;
    if (cpu_seconds() > limit->cpu_seconds)
        nq_cancel_request(&limit->cancel);
}

static void expect(bool holds, const char *fault)
{
    if (holds)
        return;
    fprintf(stderr, "\n%s\n", fault);
    exit(3);
}

/* Lists up to a page, of a listing that must have this many boards after the skipped ones. */
static nq_status list_page(const nq_request *request, const nq_options *options, uint64_t skip,
                           uint64_t boards)
{
    nq_iterator *iterator;
    nq_status status = nq_iterator_open(request, options, (nq_total){.low = skip}, &iterator, NULL);
    uint64_t listed = 0;
    for (size_t found = 1; status == NQ_OK && found && listed < PAGE_BOARDS; listed += found)
        status = nq_iterator_next(iterator, (uint8_t[NQ_MAX_SIZE]){0}, 1, &found, NULL);
    nq_iterator_close(iterator);
    expect(status != NQ_OK || listed == (boards < PAGE_BOARDS ? boards : PAGE_BOARDS),
           "the listing and the count disagree");
    return status;
}

typedef struct trial {
    const nq_problem *problem;
    double most_seconds;
    nq_engine engine;
    nq_result result; /* of the last count, which listings need */
} trial;

/* Infinite if the call was given up. */
static double seconds_of(call which, trial *test)
{
    const int size = test->problem->size;
    nq_request request = {.struct_size = sizeof request, .size = size, .engine = test->engine};
    for (int row = 0; row < size; row++)
        request.blocked[row] = first_bits(size) & ~test->problem->open[row];
    const double start = cpu_seconds();
    deadline limit = {.cpu_seconds = start + test->most_seconds};
    nq_options options = {.struct_size = sizeof options,
                          .threads = 1,
                          .cancel = &limit.cancel,
                          .on_progress = watch_deadline,
                          .progress_context = &limit};
    const uint64_t boards = test->result.solutions.low;
    const uint64_t skip = which == LAST_BOARD && boards ? boards - 1 : 0;
    nq_total squares[NQ_MAX_SIZE * NQ_MAX_SIZE];
    test->result.struct_size = sizeof test->result;
    nq_status status = which == COUNT ? nq_count(&request, &options, &test->result, NULL)
                       : which == HEATMAP
                           ? nq_heatmap(&request, &options, squares, &test->result, NULL)
                           : list_page(&request, &options, skip, boards - skip);
    expect(status == NQ_OK || status == NQ_CANCELLED, nq_status_message(status));
    return status == NQ_OK ? cpu_seconds() - start : INFINITY;
}

/* The join treats rows and columns very differently, so the board is tried both ways. */
static bool takes_this_long(const nq_problem *problem, double seconds)
{
    nq_problem transposed = nq_image_of_problem(problem, TRANSPOSE);
    return seconds_of(COUNT, &(trial){.problem = problem, .most_seconds = seconds}) >= seconds ||
           seconds_of(COUNT, &(trial){.problem = &transposed, .most_seconds = seconds}) >= seconds;
}

/* The family's smallest board on which `auto` takes this long, or else its largest. One more row
 * can take fifty times as long, so a board that overshoots is thinned. */
static nq_problem grow_board(int family, uint64_t seed, double seconds)
{
    int size = SMALLEST_SIZE;
    nq_problem problem = family_board(family, size, seed);
    while (size < NQ_MAX_SIZE && !takes_this_long(&problem, seconds))
        problem = family_board(family, ++size, seed);
    while (takes_this_long(&problem, MOST_OVERSHOOT * seconds))
        thin_board(&problem, seed++);
    return problem;
}

/* Returns how many times slower `auto` is than the best engine, beyond the allowed seconds. An
 * engine is given up once it has taken longer than `auto`. */
static double judge_engines(trial *chosen, double chosen_seconds)
{
    const nq_engine_costs costs = nq_engine_costs_of(chosen->problem);
    const double forecasts[] = {[NQ_ENGINE_JOIN] = costs.join,
                                [NQ_ENGINE_SEARCH] = costs.search,
                                [NQ_ENGINE_COVER] = costs.cover};
    double best = chosen_seconds;
    for (nq_engine engine = NQ_ENGINE_JOIN; engine <= NQ_ENGINE_COVER; engine++) {
        trial rival = {chosen->problem, chosen_seconds, engine, chosen->result};
        double seconds =
            engine == chosen->result.engine ? chosen_seconds : seconds_of(COUNT, &rival);
        expect(isinf(seconds) || rival.result.solutions.low == chosen->result.solutions.low,
               "the engines disagree");
        printf("\t%.3f\t%.3g", seconds, forecasts[engine] * 1e-9);
        best = fmin(best, seconds);
    }
    return fmax(chosen_seconds - ALLOWED_SECONDS, 0) / best;
}

/* Returns how many times slower than the count the slowest call is, beyond the allowed seconds. */
static double time_calls(trial *chosen, double count_seconds)
{
    printf("\t%.3f", count_seconds);
    double slowest = 0;
    for (call which = FIRST_PAGE; which <= HEATMAP; which++) {
        double seconds = seconds_of(which, chosen);
        printf("\t%.3f", seconds);
        slowest = fmax(slowest, seconds);
    }
    return fmax(slowest - ALLOWED_SECONDS, 0) / count_seconds;
}

/* Ends the board's row of the table, and returns its ratio. */
static double measure(const nq_problem *problem, double most_seconds, bool calls)
{
    trial chosen = {.problem = problem, .most_seconds = most_seconds};
    double seconds = seconds_of(COUNT, &chosen), ratio = INFINITY;
    printf("\t%s", nq_engine_name(nq_engine_for(problem)));
    if (isfinite(seconds))
        ratio = calls ? time_calls(&chosen, seconds) : judge_engines(&chosen, seconds);
    printf("\t%.2f\n", ratio);
    fflush(stdout);
    return ratio;
}

static double number_or_exit(const char *text)
{
    char *end;
    double number = strtod(text, &end);
    if (*end || !(number > 0 && number < 1e6)) {
        fputs("usage: engines [--calls] [SEEDS [SECONDS [TURNS]]]\n", stderr);
        exit(2);
    }
    return number;
}

int main(int argc, char **argv)
{
    const bool calls = argc > 1 && strcmp(argv[1], "--calls") == 0;
    argc -= calls;
    argv += calls;
    const uint64_t seeds = argc > 1 ? (uint64_t)number_or_exit(argv[1]) : 2;
    const double seconds = argc > 2 ? number_or_exit(argv[2]) : 0.1;
    const double turns =
        argc > 3 ? fmin(number_or_exit(argv[3]), BOARD_SYMMETRIES) : BOARD_SYMMETRIES;
    printf("family\tseed\tn\tturn\tauto\t%s\tratio\n",
           calls ? "count\tfirst_page\tlast_board\theatmap"
                 : "join\tforecast\tsearch\tforecast\tcover\tforecast");
    double worst = 0;
    for (uint64_t seed = 1; seed <= seeds; seed++)
        for (int family = 0; family_name(family); family++) {
            const nq_problem problem = grow_board(family, seed, seconds);
            for (nq_board_symmetry turn = 0; turn < turns; turn++) {
                printf("%s\t%d\t%d\t%u", family_name(family), (int)seed, problem.size, turn);
                const nq_problem turned = nq_image_of_problem(&problem, turn);
                worst = fmax(worst, measure(&turned, PATIENCE * seconds, calls));
            }
        }
    fprintf(stderr, "the worst ratio is %.2f\n", worst);
    return (calls ? isfinite(worst) : worst <= ALLOWED_RATIO) ? 0 : 5;
}
