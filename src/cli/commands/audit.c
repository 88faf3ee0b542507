#include <inttypes.h>
#include <stdio.h>
#include <time.h>

#include "commands/commands.h"
#include "options/compute.h"
#include "options/format.h"
#include "options/parser.h"
#include "options/values.h"
#include "output/messages.h"
#include "output/wording.h"

static bool set_sample(void *settings, const char *flag, const char *text)
{
    return parse_number(flag, text, 1, INT64_MAX, &((nq_audit_request *)settings)->sample);
}

static bool set_seed(void *settings, const char *flag, const char *text)
{
    return parse_seed(flag, text, &((nq_audit_request *)settings)->seed);
}

static bool set_time_limit(void *settings, const char *flag, const char *text)
{
    return parse_time(flag, text, &((nq_audit_request *)settings)->time_limit);
}

static const cli_option audit_options[] = {
    {"sample", 0, "K", "recount K units (default: from one a thread to 1000)", set_sample},
    {"seed", 0, "S", "choose the units by this seed (default: a new one)", set_seed},
    {"time-limit", 0, "TIME", "stop after TIME, such as 90s, 15m or 12h", set_time_limit},
    {0},
};

static uint64_t fresh_seed(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint64_t)now.tv_nsec;
}

static exit_status write_audit(record_writer *writer, uint64_t seed, const nq_audit_result *result)
{
    if (writer->format == FORMAT_TEXT) {
        printf("%" PRIu64 " of %" PRIu64 " stored unit%s recounted, and %s (seed %" PRIu64 ")\n",
               result->units_confirmed, result->units_stored, plural(result->units_stored),
               result->units_confirmed == 1 ? "it agrees" : "all agree", seed);
        return flush_output();
    }
    /* clang-format off */
    return write_record(writer, json_pack("{sI sI sI sI sf}",
        "seed", (json_int_t)seed,
        "units_stored", (json_int_t)result->units_stored,
        "units_sampled", (json_int_t)result->units_sampled,
        "units_confirmed", (json_int_t)result->units_confirmed,
        "seconds", result->seconds));
    /* clang-format on */
}

static exit_status run_audit(int argc, char **argv)
{
    nq_audit_request request = NQ_AUDIT_REQUEST_INIT;
    request.seed = fresh_seed();
    record_writer writer = {0};
    compute_settings compute = {0};
    const option_group groups[] = {
        {audit_options, &request}, {record_options, &writer}, {compute_options, &compute}, {0}};
    request.checkpoint = parse_arguments(&audit_command, argc, argv, groups).words[0];

    /* At the start, so that an audit that fails or is killed can be repeated too. */
    note("auditing with --seed %" PRIu64, request.seed);
    nq_audit_result result = NQ_AUDIT_RESULT_INIT;
    nq_error error;
    nq_status outcome = nq_audit(&request, begin_computing(&compute, "audit"), &result, &error);
    exit_status status = end_computing(&compute, outcome, &error);
    if (outcome != NQ_OK && !result.units_confirmed)
        return status;
    exit_status written = write_audit(&writer, request.seed, &result);
    return written == STATUS_DONE ? status : written;
}

const command audit_command = {
    .name = "audit",
    .operands = "FILE",
    .summary = "recount a sample of a checkpoint's units",
    .description =
        "Recounts stored units by plain enumeration, which shares no kernel code and is\n"
        "far slower than the count. A unit that differs is named, with status 3.\n",
    .examples = "  nqueens audit q22.db\n"
                "  nqueens audit q22.db --sample 100 --seed 7 --time-limit 1h\n",
    .min_operands = 1,
    .max_operands = 1,
    .run = run_audit,
};
