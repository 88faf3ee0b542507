/* A workload's score is a rate of nodes or of solutions. */
#ifndef NQ_CLI_REPORTS_SCORE_H
#define NQ_CLI_REPORTS_SCORE_H

typedef struct score_kind {
    const char *field; /* in reports, which count single things a second */
    const char *unit;  /* for people */
    double size;       /* of that unit */
} score_kind;

enum { SCORE_NODES, SCORE_SOLUTIONS, SCORE_KINDS };

extern const score_kind score_kinds[SCORE_KINDS];

#endif
