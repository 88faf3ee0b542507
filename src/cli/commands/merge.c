#include <limits.h>

#include "commands/commands.h"
#include "options/format.h"
#include "options/parser.h"
#include "output/messages.h"
#include "output/result.h"

static bool set_output(void *settings, const char *flag UNUSED, const char *text)
{
    *(const char **)settings = text;
    return true;
}

static const cli_option merge_options[] = {
    {"output", 'o', "FILE", "also add the units to this checkpoint", set_output},
    {0},
};

static exit_status run_merge(int argc, char **argv)
{
    record_writer writer = {0};
    const char *output = NULL;
    const option_group groups[] = {{merge_options, &output}, {record_options, &writer}, {0}};
    operand_list files = parse_arguments(&merge_command, argc, argv, groups);

    nq_request job = NQ_REQUEST_INIT;
    nq_result result = NQ_RESULT_INIT;
    nq_error error;
    nq_status outcome =
        nq_merge((const char *const *)files.words, files.count, output, &job, &result, &error);
    if (outcome == NQ_INCOMPLETE && output)
        note("the units so far are in %s", output);
    if (outcome != NQ_OK)
        return explain_outcome(outcome, &error);
    return write_result(&writer, &job, &result, false);
}

const command merge_command = {
    .name = "merge",
    .operands = "FILE...",
    .summary = "add up checkpoints, and print the total",
    .description = "Verifies the checkpoints of one job and prints its total, or names the shards\n"
                   "that are missing. A unit in several files counts once, and must agree.\n",
    .examples = "  nqueens merge q22-*.db -o q22.db\n",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .run = run_merge,
};
