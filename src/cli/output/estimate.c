#include "output/estimate.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "output/messages.h"
#include "output/result.h"
#include "output/wording.h"

/* From this share of cold units on, the time gets a warning. */
static const double NOTABLE_COLD_SHARE = 0.5;

/* As an integer where it fits, because reals are printed to a few digits only. */
static json_t *count_or_null(double count)
{
    return count < 0x1p63 ? json_integer(llround(count)) : number_or_null(count);
}

static json_t *interval_or_null(nq_figure figure, json_t *(*convert)(double))
{
    return isfinite(figure.high) ? json_pack("[oo]", convert(figure.low), convert(figure.high))
                                 : json_null();
}

json_t *estimate_record(const nq_request *request, double budget_seconds, uint64_t seed,
                        const nq_estimate_result *estimate)
{
    char digits[NQ_TOTAL_TEXT_SIZE];
    bool exact = estimate->basis == NQ_BASIS_EXACT;
    /* clang-format off */
    json_t *record = json_pack("{si so so so so so sI sb sb ss? ss sI sI sI sf ss ss si sf sI ss}",
        "n", request->size,
        "solutions", count_or_null(estimate->solutions.value),
        "solutions_interval", interval_or_null(estimate->solutions, count_or_null),
        "seconds", number_or_null(estimate->seconds.value),
        "seconds_interval", interval_or_null(estimate->seconds, number_or_null),
        "core_seconds", number_or_null(estimate->core_seconds),
        "memory_bytes", (json_int_t)estimate->memory_bytes,
        "sound", exact || estimate->basis == NQ_BASIS_SAMPLED,
        "exact", exact,
        "exact_solutions", exact ? nq_total_text(estimate->exact_solutions, digits) : NULL,
        "check", nq_check_name(estimate->check),
        "samples", (json_int_t)estimate->samples,
        "units_sampled", (json_int_t)estimate->units_sampled,
        "units", (json_int_t)estimate->units,
        "cold_share", estimate->cold_share,
        "engine", nq_engine_name(estimate->engine),
        "kernel", nq_kernel_name(estimate->kernel),
        "threads", estimate->threads,
        "budget_seconds", budget_seconds,
        "seed", (json_int_t)seed,
        "version", nq_version());
    /* clang-format on */
    describe_request(allocated(record), request);
    return record;
}

static void print_count(double count)
{
    printf(count < 1e6 ? "%.0f" : "%.3e", count);
}

static void print_seconds(double seconds)
{
    if (seconds < 60)
        printf("%.3gs", seconds);
    else
        fputs(format_duration(seconds).text, stdout);
}

static void print_figure(const char *label, nq_figure figure, void (*print)(double))
{
    printf("%-11s", label);
    if (isnan(figure.value))
        fputs("unknown", stdout);
    else
        print(figure.value);
    if (isfinite(figure.high)) {
        fputs("  (95%: ", stdout);
        print(figure.low);
        fputs(" to ", stdout);
        print(figure.high);
        putchar(')');
    }
    putchar('\n');
}

exit_status print_estimate(const nq_estimate_result *estimate)
{
    char digits[NQ_TOTAL_TEXT_SIZE];
    if (estimate->basis == NQ_BASIS_EXACT)
        printf("solutions  %s  (exact)\n", nq_total_text(estimate->exact_solutions, digits));
    else
        print_figure("solutions", estimate->solutions, print_count);
    print_figure("time", estimate->seconds, print_seconds);
    print_figure("core time", (nq_figure){estimate->core_seconds, NAN, NAN}, print_seconds);
    printf("memory     up to %.0f MiB\n", ceil((double)estimate->memory_bytes / (1 << 20)));
    printf("setting    %s engine, %s kernel, %d thread%s\n", nq_engine_name(estimate->engine),
           nq_kernel_name(estimate->kernel), estimate->threads, plural(estimate->threads));
    if (estimate->basis != NQ_BASIS_EXACT)
        printf("samples    %" PRIu64 ", which counted %" PRIu64 " of %" PRIu64 " unit%s\n",
               estimate->samples, estimate->units_sampled, estimate->units,
               plural(estimate->units));
    return flush_output();
}

void note_estimate_warnings(const nq_estimate_result *estimate)
{
    const char *too_short = "the budget is too short for a sound answer";
    if (estimate->basis == NQ_BASIS_FEW_SAMPLES)
        note("%s: %" PRIu64 " of the %d samples that it needs %s finished; raise --budget",
             too_short, estimate->samples, NQ_SOUND_SAMPLES,
             estimate->samples == 1 ? "was" : "were");
    else if (estimate->basis == NQ_BASIS_FEW_SOLUTIONS)
        note("%s: too few samples held a solution; raise --budget", too_short);
    if (estimate->cold_share > NOTABLE_COLD_SHARE)
        note("the time may be too high: the budget left no room to warm up, so %.0f%% of it comes "
             "from units that paid for set-up which a real run shares",
             100 * estimate->cold_share);
}
