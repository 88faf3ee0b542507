/* How the summary of checkpoints is printed. */
#ifndef NQ_CLI_CHECKPOINTS_SUMMARY_H
#define NQ_CLI_CHECKPOINTS_SUMMARY_H

#include <jansson.h>

#include "nqueens.h"

json_t *summary_record(const nq_request *job, const nq_summary *summary);
void print_summary(const nq_request *job, const nq_summary *summary);

#endif
