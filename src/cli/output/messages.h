/* Notes and errors on standard error, and the exit statuses that go with them. */
#ifndef NQ_CLI_OUTPUT_MESSAGES_H
#define NQ_CLI_OUTPUT_MESSAGES_H

#include "nqueens.h"
#include "output/exit_status.h"

/* One line, after the program's name. */
__attribute__((format(printf, 1, 2))) void note(const char *format, ...);

/* Notes the cause and yields the status: return FAIL(STATUS_USAGE, "..."). */
#define FAIL(status, ...) (note(__VA_ARGS__), (status))

/* The exit status for a library call's outcome. Notes the cause of a failure. */
exit_status explain_outcome(nq_status outcome, const nq_error *error);

/* Notes a write's errno, unless the reader has merely gone. */
exit_status explain_output_failure(int number);

/* Flushes standard output, and notes a failure such as a full disk. */
exit_status flush_output(void);

/* Passes a fresh allocation through, or ends the program if it failed. */
void *allocated(void *memory) __attribute__((returns_nonnull));

#endif
