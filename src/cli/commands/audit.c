#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "checkpoints/checkpoints.h"
#include "commands/commands.h"
#include "options/checking.h"
#include "options/parser.h"
#include "options/tables.h"
#include "output/files.h"
#include "output/messages.h"
#include "output/wording.h"

static bool set_output(void *settings, const char *flag, const char *text)
{
    return set_output_path(&((nq_audit_request *)settings)->output, flag, text);
}

static bool set_no_record(void *settings, const char *flag UNUSED, const char *text UNUSED)
{
    ((nq_audit_request *)settings)->record = false;
    return true;
}

static bool set_whole(void *settings, const char *flag UNUSED, const char *text UNUSED)
{
    ((nq_audit_request *)settings)->whole = true;
    return true;
}

/* The request's context. */
typedef struct piece_file {
    const char *path;
    FILE *stream;
    bool is_started, has_failed;
} piece_file;

static bool set_pieces(void *settings, const char *flag, const char *text)
{
    piece_file *file = ((nq_audit_request *)settings)->context;
    return set_output_path(&file->path, flag, text);
}

static const cli_option audit_options[] = {
    {"output", 'o', "FILE", "record the audit in this checkpoint instead", set_output},
    {"no-record", 0, NULL, "leave the audited files as they are", set_no_record},
    {"whole", 0, NULL, "enumerate whole units, however long that takes", set_whole},
    {"pieces", 0, "FILE", "audit in pieces, and write them all to FILE as CSV", set_pieces},
    {0},
};

static void warn_if_slow(uint64_t units UNUSED, double seconds_each, void *context UNUSED)
{
    if (seconds_each >= 10 * MINUTE)
        note("each unit will take roughly %s", format_duration(seconds_each).text);
}

/* The file keeps its old contents until now, so that a refused audit loses nothing. */
static void start_pieces(piece_file *file)
{
    if (file->is_started)
        return;
    file->is_started = true;
    file->has_failed = !empty_file(file->stream);
    fputs("unit,even_columns,row_turn,column_turn,value\n", file->stream);
}

static void write_piece(const nq_piece *piece, void *file)
{
    start_pieces(file);
    char value[NQ_TOTAL_TEXT_SIZE];
    fprintf(((piece_file *)file)->stream, "%" PRIu64 ",0x%" PRIx32 ",%d,%d,%s\n", piece->unit,
            piece->even_columns, piece->row_turn, piece->column_turn,
            nq_total_text(piece->value, value));
}

/* `output` may be NULL. A new checkpoint is not there yet for open_output to protect. */
static exit_status open_pieces(piece_file *file, const char *output)
{
    exit_status status = open_output(file->path, "a", &file->stream);
    if (status != STATUS_DONE)
        return status;
    if (output && is_file_at(file->stream, output)) {
        fclose(file->stream);
        return FAIL(STATUS_USAGE, "the pieces and the checkpoint cannot share %s", output);
    }
    return STATUS_DONE;
}

static exit_status close_pieces(piece_file *file, bool has_audited)
{
    if (has_audited)
        start_pieces(file); /* every piece may have been 0 */
    const bool failed = file->has_failed || ferror(file->stream);
    return fclose(file->stream) || failed ? cannot_write(file->path) : STATUS_DONE;
}

static void note_change(const nq_stored_file *file, void *context)
{
    if (file->holds_findings)
        note_findings(file, context);
    else
        note("the audit is recorded in %s%s", file->path,
             file->format == 1 ? ", which has changed from format 1 to 2 for that" : "");
}

static exit_status write_audit(record_writer *writer, uint64_t seed, const nq_audit_result *result)
{
    if (writer->format == FORMAT_TEXT) {
        printf("%" PRIu64 " of %" PRIu64 " stored unit%s recounted, and %s (seed %" PRIu64 ")\n",
               result->units_confirmed, result->units_stored, plural(result->units_stored),
               result->units_confirmed == 1 ? "it agrees" : "all agree", seed);
        if (result->pieces)
            printf("%" PRIu64 " of their %" PRIu64 " pieces enumerated plainly\n",
                   result->pieces_checked, result->pieces);
        return flush_output();
    }
    /* clang-format off */
    return write_record(writer, json_pack("{sI sI sI sI sf sI sI sI}",
        "seed", (json_int_t)seed,
        "units_stored", (json_int_t)result->units_stored,
        "units_sampled", (json_int_t)result->units_sampled,
        "units_confirmed", (json_int_t)result->units_confirmed,
        "seconds", result->seconds,
        "units_recorded", (json_int_t)result->units_recorded,
        "pieces", (json_int_t)result->pieces,
        "pieces_checked", (json_int_t)result->pieces_checked));
    /* clang-format on */
}

static exit_status run_audit(int argc, char **argv)
{
    nq_audit_request request = NQ_AUDIT_REQUEST_INIT;
    piece_file pieces = {0};
    request.context = &pieces;
    request.record = true;
    request.on_sample = warn_if_slow;
    request.on_change = note_change;
    range_list units = {0};
    sample_settings sampling = default_sample_settings();
    record_writer writer = {0};
    compute_settings compute = {0};
    const option_group groups[] = {{unit_options, &units},      {sample_options, &sampling},
                                   {audit_options, &request},   {record_options, &writer},
                                   {compute_options, &compute}, {0}};
    operand_list files = parse_arguments(&audit_command, argc, argv, groups);
    request.paths = (const char *const *)files.words;
    request.path_count = files.count;
    request.units = units.ranges;
    request.unit_range_count = units.count;
    request.sample = sampling.sample;
    request.seed = sampling.seed;
    request.time_limit = sampling.time_limit;
    request.on_piece = pieces.path ? write_piece : NULL;
    exit_status status = pieces.path ? open_pieces(&pieces, request.output) : STATUS_DONE;
    if (status != STATUS_DONE) {
        free(units.ranges);
        return status;
    }

    /* At the start, so that an audit that fails or is killed can be repeated too. */
    note("auditing with --seed %" PRIu64, request.seed);
    nq_audit_result result = NQ_AUDIT_RESULT_INIT;
    nq_error error;
    nq_status outcome = nq_audit(&request, begin_computing(&compute, "audit"), &result, &error);
    status = end_computing(&compute, outcome, &error);
    const exit_status closed =
        pieces.path ? close_pieces(&pieces, outcome == NQ_OK || result.units_confirmed)
                    : STATUS_DONE;
    status = status == STATUS_DONE ? closed : status;
    free(units.ranges);
    if (*result.not_recorded.message)
        note("the audit is not recorded%s: %s; -o FILE records one in another checkpoint",
             result.units_recorded ? " in full" : "", result.not_recorded.message);
    if (outcome == NQ_ERROR_CHECK)
        advise_on_disputes();
    if (outcome == NQ_ERROR_CHECK || (outcome != NQ_OK && !result.units_confirmed))
        return status;
    exit_status written = write_audit(&writer, request.seed, &result);
    return written == STATUS_DONE ? status : written;
}

const command audit_command = {
    .name = "audit",
    .operands = "FILE...",
    .summary = "check a sample of stored units by plain enumeration",
    .description =
        "Recounts stored units by plain enumeration, which shares no kernel code. Large\n"
        "units of the join are counted again in pieces, of which some are enumerated.\n"
        "A unit that differs is named, with status 3, and is disputed from then on. The\n"
        "default sample has from one unit a thread to 1000. Each result is saved in the\n"
        "file that holds its unit.\n",
    .examples = "  nqueens audit q22.db\n"
                "  nqueens audit q22.db --unit 7,20-25\n"
                "  nqueens audit q22-*.db --sample 100 --seed 7 --time-limit 1h\n",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .run = run_audit,
};
