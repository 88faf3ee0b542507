/* How the program ends. */
#ifndef NQ_CLI_OUTPUT_EXIT_STATUS_H
#define NQ_CLI_OUTPUT_EXIT_STATUS_H

/* Scripts rely on these. A run that a signal stopped ends by that signal. */
typedef enum exit_status {
    STATUS_DONE = 0,
    STATUS_FAILED = 1,
    STATUS_USAGE = 2,
    STATUS_CHECK_FAILED = 3,
    STATUS_INCOMPLETE = 4,
    STATUS_ANSWER_IS_NO = 5,
} exit_status;

#endif
