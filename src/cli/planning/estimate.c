#include "planning/estimate.h"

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

static nq_figure core_time(const nq_estimate_result *estimate)
{
    return (nq_figure){estimate->core_seconds, estimate->core_seconds_low,
                       estimate->core_seconds_high};
}

/* Rounded up to two digits, and in a unit that --budget takes, unless nobody would wait so long. */
static duration_text format_budget(double seconds)
{
    if (seconds > YEAR)
        return format_duration(seconds);
    int unit = seconds > 3 * HOUR ? HOUR : seconds > 2 * MINUTE ? MINUTE : 1;
    double amount = seconds / unit, step = fmax(pow(10, floor(log10(amount)) - 1), 1);
    duration_text out;
    snprintf(out.text, sizeof out.text, "%.0f%c", ceil(amount / step) * step,
             unit == HOUR     ? 'h'
             : unit == MINUTE ? 'm'
                              : 's');
    return out;
}

static json_t *list_shards_left(const forecast *found)
{
    json_t *numbers = allocated(json_array());
    for (int i = 0; i < found->left_count; i++)
        json_array_append_new(numbers, allocated(json_integer(found->left[i].number)));
    return numbers;
}

static void describe_plan(json_t *record, const forecast *found)
{
    const nq_plan_result *plan = &found->plan;
    double needed = found->estimate.needed_budget_seconds;
    /* clang-format off */
    json_t *fields = allocated(json_pack("{so so si sI si so si so sI so si sI so}",
        "core_seconds_interval", interval_or_null(core_time(&found->estimate), number_or_null),
        "needed_budget_seconds", number_or_null(needed > 0 ? needed : NAN),
        "nodes", plan->nodes,
        "memory_bytes_per_node", (json_int_t)plan->memory_bytes_per_node,
        "shards", plan->shards,
        "shard_seconds", number_or_null(plan->shard_seconds.value),
        "runs_per_shard", plan->runs_per_shard,
        "unit_seconds", number_or_null(plan->unit_seconds),
        "fewest_shard_units", (json_int_t)plan->fewest_units,
        "wall_seconds", number_or_null(found->wall_seconds > 0 ? found->wall_seconds : NAN),
        "sampling_threads", found->estimate.threads,
        "units_left", (json_int_t)plan->units_left,
        "shards_left", found->is_for_the_rest ? list_shards_left(found) : json_null()));
    /* clang-format on */
    with_fields(record, fields);
}

json_t *estimate_record(const nq_request *request, double budget_seconds, uint64_t seed,
                        const forecast *found)
{
    const nq_estimate_result *estimate = &found->estimate;
    const nq_plan_result *plan = &found->plan;
    char digits[NQ_TOTAL_TEXT_SIZE];
    bool exact = estimate->basis == NQ_BASIS_EXACT;
    /* clang-format off */
    json_t *record = json_pack("{si so so so so so sI sb sb ss? ss sI sI sI sf ss ss si sf sI ss}",
        "n", request->size,
        "solutions", count_or_null(estimate->solutions.value),
        "solutions_interval", interval_or_null(estimate->solutions, count_or_null),
        "seconds", number_or_null(plan->seconds.value),
        "seconds_interval", interval_or_null(plan->seconds, number_or_null),
        "core_seconds", number_or_null(estimate->core_seconds),
        "memory_bytes", (json_int_t)plan->memory_bytes_per_node * plan->nodes,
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
        "threads", plan->threads,
        "budget_seconds", budget_seconds,
        "seed", (json_int_t)seed,
        "version", nq_version());
    /* clang-format on */
    describe_request(allocated(record), request);
    json_object_set_new(record, "definition", allocated(json_string(estimate->definition)));
    describe_plan(record, found);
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

static void print_shards(const nq_plan_result *plan)
{
    printf("shards     %d", plan->shards);
    if (isfinite(plan->shard_seconds.value)) {
        fputs(", of about ", stdout);
        print_seconds(plan->shard_seconds.value);
        fputs(" each; a unit takes about ", stdout);
        print_seconds(plan->unit_seconds);
    }
    putchar('\n');
}

void print_shards_left(const forecast *found)
{
    const shard_left *left = found->left;
    for (int first = 0, last; first < found->left_count; first = last + 1) {
        last = first;
        while (last + 1 < found->left_count && left[last + 1].number == left[last].number + 1)
            last++;
        printf("%s%d", first ? "," : "", left[first].number);
        if (last > first)
            printf("-%d", left[last].number);
    }
}

static void print_rest(const forecast *found)
{
    printf("left       %" PRIu64 " of %" PRIu64 " unit%s", found->plan.units_left,
           found->estimate.units, plural(found->estimate.units));
    if (found->left_count) {
        fputs(", in --shard ", stdout);
        print_shards_left(found);
        printf("/%d", found->plan.shards);
    }
    putchar('\n');
}

exit_status print_estimate(const forecast *found)
{
    const nq_estimate_result *estimate = &found->estimate;
    const nq_plan_result *plan = &found->plan;
    char digits[NQ_TOTAL_TEXT_SIZE];
    if (estimate->basis == NQ_BASIS_EXACT)
        printf("solutions  %s  (exact)\n", nq_total_text(estimate->exact_solutions, digits));
    else
        print_figure("solutions", estimate->solutions, print_count);
    print_figure("time", plan->seconds, print_seconds);
    print_figure("core time", core_time(estimate), print_seconds);
    printf("memory     up to %.0f MiB%s\n", ceil((double)plan->memory_bytes_per_node / (1 << 20)),
           found->is_for_nodes ? " a node" : "");
    printf("setting    %s engine, %s kernel, ", nq_engine_name(estimate->engine),
           nq_kernel_name(estimate->kernel));
    if (found->is_for_nodes)
        printf("%d node%s of ", plan->nodes, plural(plan->nodes));
    printf("%d thread%s\n", plan->threads, plural(plan->threads));
    if (found->is_for_nodes)
        print_shards(plan);
    if (found->is_for_the_rest)
        print_rest(found);
    if (estimate->basis != NQ_BASIS_EXACT)
        printf("samples    %" PRIu64 ", which drew on %" PRIu64 " of %" PRIu64 " unit%s\n",
               estimate->samples, estimate->units_sampled, estimate->units,
               plural(estimate->units));
    return flush_output();
}

void note_estimate_warnings(const nq_estimate_result *estimate)
{
    const char *too_short = "the budget is too short for a sound answer";
    duration_text needed = format_budget(fmax(estimate->needed_budget_seconds, 1));
    if (estimate->basis == NQ_BASIS_FEW_SAMPLES)
        note("%s: %" PRIu64
             " of the %d samples that it takes %s finished; it needs about --budget %s",
             too_short, estimate->samples, NQ_SOUND_SAMPLES,
             estimate->samples == 1 ? "was" : "were", needed.text);
    else if (estimate->basis == NQ_BASIS_FEW_SOLUTIONS)
        note("%s: too few samples held a solution; it needs --budget %s, or perhaps more",
             too_short, needed.text);
    if (estimate->cold_share > NOTABLE_COLD_SHARE)
        note("the time may be too high: the budget left no room to warm up, so %.0f%% of it comes "
             "from units that paid for set-up which a real run shares",
             100 * estimate->cold_share);
}
