/* Judges the choice that `auto` makes, against the time that each engine really takes. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "board/symmetry.h"
#include "families.h"
#include "job/engine_choice.h"

/* `auto` may take this many times as long as the best engine, and this many seconds more. */
static const double ALLOWED_RATIO = 5, ALLOWED_SECONDS = 0.05;

enum { SMALLEST_SIZE = 12 };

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

typedef struct timing {
    double seconds; /* infinite if the count was given up */
    nq_result result;
} timing;

static timing time_count(const nq_problem *problem, nq_engine engine, double most_seconds)
{
    nq_request request = {.struct_size = sizeof request, .size = problem->size, .engine = engine};
    for (int row = 0; row < problem->size; row++)
        request.blocked[row] = first_bits(problem->size) & ~problem->open[row];
    const double start = cpu_seconds();
    deadline limit = {.cpu_seconds = start + most_seconds};
    nq_options options = {.struct_size = sizeof options,
                          .threads = 1,
                          .cancel = &limit.cancel,
                          .on_progress = watch_deadline,
                          .progress_context = &limit};
    timing timed = {.result = NQ_RESULT_INIT};
    nq_status status = nq_count(&request, &options, &timed.result, NULL);
    timed.seconds = status == NQ_OK ? cpu_seconds() - start : INFINITY;
    return timed;
}

/* The family's smallest board on which `auto` takes this long, or else its largest. */
static nq_problem grow_board(int family, uint64_t seed, double seconds)
{
    for (int size = SMALLEST_SIZE;; size++) {
        nq_problem problem = family_board(family, size, seed);
        if (size == NQ_MAX_SIZE || time_count(&problem, NQ_ENGINE_AUTO, seconds).seconds >= seconds)
            return problem;
    }
}

/* Ends the board's row of the table. Returns how many times slower `auto` is than the best engine,
 * beyond the allowed seconds. An engine is given up once it has taken longer than `auto`. */
static double judge(const nq_problem *problem)
{
    const timing chosen = time_count(problem, NQ_ENGINE_AUTO, INFINITY);
    const nq_engine_costs costs = nq_engine_costs_of(problem);
    const double forecasts[] = {[NQ_ENGINE_JOIN] = costs.join,
                                [NQ_ENGINE_SEARCH] = costs.search,
                                [NQ_ENGINE_COVER] = costs.cover};
    printf("\t%s", nq_engine_name(chosen.result.engine));
    double best = chosen.seconds;
    for (nq_engine engine = NQ_ENGINE_JOIN; nq_engine_name(engine); engine++) {
        timing rival =
            engine == chosen.result.engine ? chosen : time_count(problem, engine, chosen.seconds);
        if (isfinite(rival.seconds) && rival.result.solutions.low != chosen.result.solutions.low) {
            fprintf(stderr, "\nthe %s engine gives another count\n", nq_engine_name(engine));
            exit(3);
        }
        printf("\t%.3f\t%.3g", rival.seconds, forecasts[engine] * 1e-9);
        best = fmin(best, rival.seconds);
    }
    double ratio = fmax(chosen.seconds - ALLOWED_SECONDS, 0) / best;
    printf("\t%.2f\n", ratio);
    fflush(stdout);
    return ratio;
}

static double number_or_exit(const char *text)
{
    char *end;
    double number = strtod(text, &end);
    if (*end || !(number > 0 && number < 1e6)) {
        fputs("usage: engines [SEEDS [SECONDS [TURNS]]]\n", stderr);
        exit(2);
    }
    return number;
}

int main(int argc, char **argv)
{
    const uint64_t seeds = argc > 1 ? (uint64_t)number_or_exit(argv[1]) : 3;
    const double seconds = argc > 2 ? number_or_exit(argv[2]) : 0.1;
    const double turns =
        argc > 3 ? fmin(number_or_exit(argv[3]), BOARD_SYMMETRIES) : BOARD_SYMMETRIES;
    puts("family\tseed\tn\tturn\tauto\tjoin\tforecast\tsearch\tforecast\tcover\tforecast\tratio");
    double worst = 0;
    for (uint64_t seed = 1; seed <= seeds; seed++)
        for (int family = 0; family_name(family); family++) {
            const nq_problem problem = grow_board(family, seed, seconds);
            for (nq_board_symmetry turn = 0; turn < turns; turn++) {
                printf("%s\t%d\t%d\t%u", family_name(family), (int)seed, problem.size, turn);
                const nq_problem turned = nq_image_of_problem(&problem, turn);
                worst = fmax(worst, judge(&turned));
            }
        }
    fprintf(stderr, "the worst ratio is %.2f, and %g is allowed\n", worst, ALLOWED_RATIO);
    return worst <= ALLOWED_RATIO ? 0 : 5;
}
