#include <limits.h>

#include "commands/commands.h"
#include "options/format.h"
#include "options/parser.h"
#include "output/messages.h"
#include "output/stored_units.h"
#include "output/summary.h"

static bool set_units(void *settings, const char *flag UNUSED, const char *text UNUSED)
{
    *(bool *)settings = true;
    return true;
}

static const cli_option status_options[] = {
    {"units", 0, NULL, "print every stored unit as CSV instead", set_units},
    {0},
};

static exit_status run_status(int argc, char **argv)
{
    record_writer writer = {0};
    bool wants_units = false;
    const option_group groups[] = {{record_options, &writer}, {status_options, &wants_units}, {0}};
    operand_list files = parse_arguments(&status_command, argc, argv, groups);
    const char *const *paths = (const char *const *)files.words;
    if (wants_units && writer.format == FORMAT_JSON)
        return FAIL(STATUS_USAGE, "--units prints CSV, so it does not go with --format json");
    if (wants_units)
        return print_stored_units(paths, files.count);

    nq_request job = NQ_REQUEST_INIT;
    nq_summary summary = NQ_SUMMARY_INIT;
    nq_error error;
    nq_status outcome = nq_summarize(paths, files.count, &job, &summary, &error);
    if (outcome != NQ_OK)
        return explain_outcome(outcome, &error);
    if (writer.format != FORMAT_TEXT)
        return write_record(&writer, summary_record(&job, &summary));
    print_summary(&job, &summary);
    return STATUS_DONE;
}

const command status_command = {
    .name = "status",
    .operands = "FILE...",
    .summary = "show how far checkpoints have come",
    .description = "Shows the units done and the time spent and left, over all the checkpoints of\n"
                   "one job. It is safe beside a running count.\n",
    .examples = "  nqueens status q22-*.db\n"
                "  nqueens status q22.db --units > q22.csv\n",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .run = run_status,
};
