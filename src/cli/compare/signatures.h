/* Keeps scores of different work from being compared. */
#ifndef NQ_CLI_COMPARE_SIGNATURES_H
#define NQ_CLI_COMPARE_SIGNATURES_H

#include "output/exit_status.h"
#include "reports/runs.h"

/* Notes the cause of a refusal. */
exit_status check_signatures(const run_list *list);

#endif
