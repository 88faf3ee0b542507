/* What a recount and an audit share: they pick stored units, count them again as a run of their
 * own, compare each result with what was stored, and record it. They differ in how a unit is
 * counted, and in what they then report. */
#ifndef NQ_COUNT_RECHECK_H
#define NQ_COUNT_RECHECK_H

#include "count/count.h"
#include "count/picks.h"
#include "store/recorder.h"

typedef struct nq_recheck {
    const nq_recount_request *request;
    nq_monitor monitor;
    nq_collection all;
    nq_picks picks;
    nq_run_record run;     /* its purpose says which of the two this is */
    nq_checkpoint *output; /* NULL unless the request names one */
    nq_run_state state;
    nq_save_pace pace;
    nq_results results;  /* all that are not in the output, each with the file of its pick */
    nq_results findings; /* those not yet saved as such */
    bool has_findings;
    nq_unit_result first_differing; /* if the run has any */
} nq_recheck;

/* Opens the files. Close it after a failure too. */
nq_status nq_recheck_open(nq_recheck *self, const nq_recount_request *request, const char *purpose,
                          const nq_options *options, nq_error *error);
void nq_recheck_close(nq_recheck *self);

/* Counts `work`, whose unit i is pick i, and saves to the output and the findings as it goes. An
 * audit stops at its first difference, with NQ_OK. */
nq_status nq_recheck_run(nq_recheck *self, const nq_sum *work, nq_error *error);

/* Adds each of an audit's results to the file that holds its unit. A file that cannot take them is
 * passed over, and the result says why. */
void nq_record_beside_units(nq_recheck *check, nq_audit_result *result);

#endif
