#include "boards/verdict.h"

#include <inttypes.h>
#include <stdio.h>

#include "output/messages.h"
#include "output/record.h"

static void describe_fault(const nq_fault *fault, char *text, size_t room)
{
    int row = fault->square.row + 1, column = fault->square.column + 1;
    if (fault->kind == NQ_FAULT_EMPTY_ROW)
        snprintf(text, room, "row %d has no queen", row);
    else if (fault->kind == NQ_FAULT_BLOCKED)
        snprintf(text, room, "the queen on %d,%d stands on a blocked square", row, column);
    else if (fault->kind == NQ_FAULT_MISSING_QUEEN)
        snprintf(text, room, "the fixed queen on %d,%d is missing", row, column);
    else
        snprintf(text, room, "the queens on %d,%d and %d,%d attack each other along a %s",
                 fault->other.row + 1, fault->other.column + 1, row, column,
                 nq_fault_name(fault->kind));
}

verdict_text describe_verdict(const board_verdict *verdict)
{
    verdict_text sentence;
    char *text = sentence.text;
    size_t room = sizeof sentence.text;
    if (verdict->fault.kind != NQ_FAULT_NONE) {
        int used =
            snprintf(text, room,
                     "board %" PRIu64 ", at line %" PRIu64 ", is not a solution: ", verdict->boards,
                     verdict->line);
        describe_fault(&verdict->fault, text + used, room - (size_t)used);
    } else if (verdict->boards == 1) {
        snprintf(text, room, "the board is a solution of size %d", verdict->size);
    } else {
        snprintf(text, room, "all %" PRIu64 " boards are solutions", verdict->boards);
    }
    return sentence;
}

/* The squares at fault, as pairs of a row and a column from 1. */
static json_t *squares_at_fault(const nq_fault *fault)
{
    json_t *pairs = allocated(json_array());
    const nq_position squares[] = {fault->other, fault->square};
    for (int i = 0; i < 2; i++)
        if (squares[i].column >= 0)
            json_array_append_new(
                pairs, allocated(json_pack("[ii]", squares[i].row + 1, squares[i].column + 1)));
    return pairs;
}

static json_t *fault_record(const board_verdict *verdict)
{
    const nq_fault *fault = &verdict->fault;
    if (fault->kind == NQ_FAULT_NONE)
        return json_null();
    char message[sizeof(verdict_text)];
    describe_fault(fault, message, sizeof message);
    return allocated(json_pack("{sI sI si ss si so ss}", "board", (json_int_t)verdict->boards,
                               "line", (json_int_t)verdict->line, "n", verdict->size, "kind",
                               nq_fault_name(fault->kind), "row", fault->square.row + 1, "squares",
                               squares_at_fault(fault), "message", message));
}

exit_status write_verdict(verdict_format format, const board_verdict *verdict)
{
    if (format == VERDICT_TEXT) {
        puts(describe_verdict(verdict).text);
        return flush_output();
    }
    return write_record(
        &(record_writer){.format = FORMAT_JSON},
        allocated(json_pack("{sb sI so}", "valid", verdict->fault.kind == NQ_FAULT_NONE, "boards",
                            (json_int_t)verdict->boards, "fault", fault_record(verdict))));
}
