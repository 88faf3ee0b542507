/* What a referee needs to know of a count: one record, printed as JSON or as Markdown. */
#ifndef NQ_CLI_CHECKPOINTS_EVIDENCE_H
#define NQ_CLI_CHECKPOINTS_EVIDENCE_H

#include "nqueens.h"
#include "output/record.h"

/* FORMAT_TEXT gives Markdown. */
exit_status print_evidence(record_writer *writer, nq_review_request request);

void print_evidence_as_markdown(const json_t *evidence);

#endif
