/* How an estimate is printed. */
#ifndef NQ_CLI_OUTPUT_ESTIMATE_H
#define NQ_CLI_OUTPUT_ESTIMATE_H

#include "nqueens.h"
#include "output/record.h"

json_t *estimate_record(const nq_request *request, double budget_seconds, uint64_t seed,
                        const nq_estimate_result *estimate);

/* Prints it as text, and flushes. */
exit_status print_estimate(const nq_estimate_result *estimate);

/* Says on standard error why the estimate may be unsound, if it may. */
void note_estimate_warnings(const nq_estimate_result *estimate);

#endif
