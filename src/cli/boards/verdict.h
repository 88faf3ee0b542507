/* What `check` prints. */
#ifndef NQ_CLI_BOARDS_VERDICT_H
#define NQ_CLI_BOARDS_VERDICT_H

#include "nqueens.h"
#include "output/exit_status.h"

typedef enum verdict_format { VERDICT_TEXT, VERDICT_JSON, VERDICT_SVG } verdict_format;

/* Checking stops at a fault, so any fault is that of the last board. */
typedef struct board_verdict {
    uint64_t boards;
    uint64_t line; /* where the last board starts */
    int size;      /* of the last board */
    nq_fault fault;
} board_verdict;

typedef struct verdict_text {
    char text[256];
} verdict_text;

verdict_text describe_verdict(const board_verdict *verdict);

/* Prints it as text or JSON, and flushes. */
exit_status write_verdict(verdict_format format, const board_verdict *verdict);

#endif
