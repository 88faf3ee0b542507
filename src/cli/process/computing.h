/* Connects a library call to the signals that cancel it and to the progress bar. */
#ifndef NQ_CLI_PROCESS_COMPUTING_H
#define NQ_CLI_PROCESS_COMPUTING_H

#include "output/exit_status.h"
#include "output/progress.h"

/* Starts zeroed. */
typedef struct compute_settings {
    nq_options options;
    progress_meter progress;
} compute_settings;

/* The options for one library call, with signals and progress wired in. `label` must outlive it. */
const nq_options *begin_computing(compute_settings *settings, const char *label);

/* Clears the progress bar, then does what explain_outcome does. */
exit_status end_computing(compute_settings *settings, nq_status outcome, const nq_error *error);

#endif
