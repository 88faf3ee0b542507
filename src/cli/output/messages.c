#include "output/messages.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The line leaves in one write. Open MPI 5 keeps back a part of a line, and puts it before the
 * rank's next output, even if that is the total on standard output. */
void note(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0)
        text = NULL;
    va_end(arguments);
    fprintf(stderr, "nqueens: %s\n", text ? text : nq_status_message(NQ_ERROR_MEMORY));
    free(text);
}

exit_status explain_outcome(nq_status outcome, const nq_error *error)
{
    switch (outcome) {
    case NQ_OK:
        return STATUS_DONE;
    case NQ_SHARD_DONE:
        note("%s", error->message);
        return STATUS_DONE;
    case NQ_INCOMPLETE:
        return FAIL(STATUS_INCOMPLETE, "%s", error->message);
    case NQ_CANCELLED:
        return STATUS_INCOMPLETE; /* whoever cancelled knows why */
    case NQ_ERROR_ARGUMENT:
    case NQ_ERROR_UNSUPPORTED:
        return FAIL(STATUS_USAGE, "%s", error->message);
    case NQ_ERROR_CHECK:
        return FAIL(STATUS_CHECK_FAILED, "%s", error->message);
    default:
        return FAIL(STATUS_FAILED, "%s", error->message);
    }
}

exit_status explain_output_failure(int number)
{
    if (number != EPIPE)
        note("cannot write the output: %s", strerror(number));
    return STATUS_FAILED;
}

exit_status flush_output(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return STATUS_DONE;
    clearerr(stdout);
    return explain_output_failure(errno);
}

void *allocated(void *memory)
{
    if (!memory)
        exit(FAIL(STATUS_FAILED, "%s", nq_status_message(NQ_ERROR_MEMORY)));
    return memory;
}
