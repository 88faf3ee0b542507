#include "process/computing.h"

#include "output/messages.h"
#include "process/signals.h"

const nq_options *begin_computing(compute_settings *settings, const char *label)
{
    nq_options *options = &settings->options;
    options->struct_size = sizeof *options;
    options->cancel = cancel_on_signals();
    options->on_progress = progress_begin(&settings->progress, label) ? progress_update : NULL;
    options->progress_context = &settings->progress;
    return options;
}

exit_status end_computing(compute_settings *settings, nq_status outcome, const nq_error *error)
{
    progress_end(&settings->progress, outcome == NQ_OK || outcome == NQ_SHARD_DONE);
    return explain_outcome(outcome, error);
}
