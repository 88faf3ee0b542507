#include <string.h>
#include <unistd.h>

#include "commands/commands.h"
#include "options/board.h"
#include "options/compute.h"
#include "options/sizes.h"
#include "options/values.h"
#include "output/board_sheet.h"
#include "output/board_stream.h"
#include "output/messages.h"

typedef struct list_settings {
    nq_request request;
    compute_settings compute;
    list_format format;
    uint64_t limit;
} list_settings;

static bool set_format(void *settings, const char *flag, const char *text)
{
    return parse_choice(flag, text, list_format_name, &((list_settings *)settings)->format);
}

static bool set_limit(void *settings, const char *flag, const char *text)
{
    return parse_number(flag, text, 0, UINT64_MAX, &((list_settings *)settings)->limit);
}

static bool set_distinct(void *settings, const char *flag UNUSED, const char *text UNUSED)
{
    ((list_settings *)settings)->request.kind = NQ_KIND_DISTINCT;
    return true;
}

static const cli_option list_options[] = {
    {"format", 0, "NAME", "board (default), json, jsonl, columns, fen or svg", set_format},
    {"limit", 0, "K", "only the first K boards", set_limit},
    {"distinct", 0, NULL, "one board for each class of rotations and reflections", set_distinct},
    {0},
};

static exit_status list_as_text(list_settings *settings, const nq_options *options)
{
    board_stream stream;
    nq_list_output output = board_stream_begin(&stream, settings->format, settings->request.size,
                                               settings->limit, options->cancel);
    nq_error error;
    nq_status outcome = nq_list_formatted(&settings->request, options, &output, &error);
    if (outcome == NQ_OK)
        board_stream_end(&stream);
    if (stream.failure || nq_cancel_requested(stream.cancel))
        outcome = NQ_CANCELLED;
    exit_status status = end_computing(&settings->compute, outcome, &error);
    return stream.failure ? explain_output_failure(stream.failure) : status;
}

typedef struct sheet_collector {
    board_sheet sheet;
    uint64_t limit;
    bool overflowed;
} sheet_collector;

static bool collect_board(const uint8_t *columns, int size, void *context)
{
    sheet_collector *collector = context;
    board_sheet *sheet = &collector->sheet;
    collector->overflowed = sheet->count == SHEET_MAX_BOARDS;
    if (collector->overflowed || !collector->limit)
        return false;
    memcpy(sheet->columns[sheet->count++], columns, (size_t)size);
    return (uint64_t)sheet->count < collector->limit;
}

static exit_status list_as_sheet(list_settings *settings, const nq_options *options)
{
    sheet_collector collector = {
        .sheet = {.size = settings->request.size, .request = &settings->request},
        .limit = settings->limit};
    nq_error error;
    nq_status outcome = nq_list(&settings->request, options, collect_board, &collector, &error);
    exit_status status = end_computing(&settings->compute, outcome, &error);
    if (status != STATUS_DONE)
        return status;
    if (collector.overflowed)
        return FAIL(STATUS_USAGE,
                    "a sheet holds at most %d boards, and there are more; use --limit %d or less",
                    SHEET_MAX_BOARDS, SHEET_MAX_BOARDS);
    board_sheet_print(&collector.sheet);
    return STATUS_DONE;
}

static exit_status run_list(int argc, char **argv)
{
    list_settings settings = {.request = NQ_REQUEST_INIT, .limit = UINT64_MAX};
    board_settings board = {0};
    const option_group groups[] = {
        {list_options, &settings},
        {square_options, &board},
        {white_rows_options, &settings.request},
        {compute_options, &settings.compute},
        {0},
    };
    operand_list operands = parse_arguments(&list_command, argc, argv, groups);
    if (!resolve_request(&list_command, operands, &board, &settings.request, NULL))
        return STATUS_USAGE;

    /* A bar would be drawn among the boards. */
    if (settings.compute.progress.mode == PROGRESS_AUTO && isatty(STDOUT_FILENO))
        settings.compute.progress.mode = PROGRESS_NEVER;
    const nq_options *options = begin_computing(&settings.compute, "list");
    return settings.format == LIST_SVG ? list_as_sheet(&settings, options)
                                       : list_as_text(&settings, options);
}

const command list_command = {
    .name = "list",
    .operands = "[N]",
    .summary = "print or draw the solutions",
    .description =
        "Prints every solution once, in order of the queens' columns from the top row\n"
        "down. An SVG sheet holds at most 1000 boards. With --board, N may be left out.\n",
    .examples = "  nqueens list 4\n"
                "  nqueens list 30 --limit 1 --format columns\n"
                "  nqueens list 8 --distinct --format svg > eight.svg\n",
    .max_operands = 1,
    .run = run_list,
};
