#include "output/estimate.h"
#include "commands/commands.h"
#include "options/board.h"
#include "options/compute.h"
#include "options/counting.h"
#include "options/format.h"
#include "options/sizes.h"
#include "options/values.h"
#include "output/messages.h"

enum { DEFAULT_BUDGET_SECONDS = 10 };

typedef struct estimate_settings {
    nq_request request;
    compute_settings compute;
    record_writer writer;
    double budget;
    uint64_t seed;
} estimate_settings;

static bool set_budget(void *settings, const char *flag, const char *text)
{
    return parse_time(flag, text, &((estimate_settings *)settings)->budget);
}

static bool set_seed(void *settings, const char *flag, const char *text)
{
    return parse_seed(flag, text, &((estimate_settings *)settings)->seed);
}

static const cli_option estimate_options[] = {
    {"budget", 0, "TIME", "spend at most TIME, such as 90s or 15m (default: 10s)", set_budget},
    {"seed", 0, "S", "choose the samples by this seed (default: 0)", set_seed},
    {0},
};

static exit_status run_estimate(int argc, char **argv)
{
    estimate_settings settings = {.request = NQ_REQUEST_INIT, .budget = DEFAULT_BUDGET_SECONDS};
    const option_group groups[] = {
        {estimate_options, &settings},        {counting_options, &settings.request},
        {board_options, &settings.request},   {json_options, &settings.writer},
        {compute_options, &settings.compute}, {0},
    };
    operand_list operands = parse_arguments(&estimate_command, argc, argv, groups);
    if (!resolve_sizes(&estimate_command, operands, &settings.request, NULL))
        return STATUS_USAGE;

    nq_estimate_result estimate = NQ_ESTIMATE_RESULT_INIT;
    nq_error error;
    const nq_options *options = begin_computing(&settings.compute, "estimate");
    nq_status outcome =
        nq_estimate(&settings.request, options, settings.budget, settings.seed, &estimate, &error);
    exit_status status = end_computing(&settings.compute, outcome, &error);
    if (status != STATUS_DONE)
        return status;

    status =
        settings.writer.format == FORMAT_TEXT
            ? print_estimate(&estimate)
            : write_record(&settings.writer, estimate_record(&settings.request, settings.budget,
                                                             settings.seed, &estimate));
    note_estimate_warnings(&estimate);
    if (status == STATUS_DONE && estimate.check == NQ_CHECK_MISMATCH)
        return FAIL(STATUS_CHECK_FAILED, "the exact count differs from the published value");
    return status;
}

const command estimate_command = {
    .name = "estimate",
    .operands = "[N]",
    .summary = "predict a count's result, time and memory from samples",
    .description =
        "Counts a random sample of the work, and predicts the solutions, time and memory\n"
        "of 'nqueens count' with the same options. A job that fits the budget is\n"
        "counted exactly. With --board, N may be left out.\n",
    .examples = "  nqueens estimate 22\n"
                "  nqueens estimate 24 --budget 1m --format json\n",
    .max_operands = 1,
    .run = run_estimate,
};
