#include "bench/run.h"

#include <math.h>

#include "bench/warnings.h"
#include "output/messages.h"
#include "output/wording.h"
#include "process/signals.h"

/* A long burn-in moves on to its next row this often, and reports. The counts that are then under
 * way go unchecked, so a period must be many times as long as one of them. */
static double longest_period_seconds(const sweep_spec *sweep)
{
    return sweep->workload == NQ_WORKLOAD_TABLES ? 10 * MINUTE : MINUTE;
}

/* One size at a time, so that the quick sizes are out before the slow ones begin. */
static exit_status time_rows(study *self, study_output *out)
{
    int per_size = self->row_count / self->sweep.axes[AXIS_SIZE].count;
    exit_status status = STATUS_DONE;
    for (int first = 0; first < self->row_count && status == STATUS_DONE; first += per_size) {
        study_row *rows = &self->rows[first];
        status = study_measure(self, rows, per_size);
        for (int i = 0; i < per_size && rows[i].runs; i++)
            if (output_row(out, self, &rows[i]) != STATUS_DONE)
                return STATUS_FAILED;
    }
    return status;
}

static exit_status burn_in(study *self, study_output *out)
{
    double per_row = self->sweep.duration / self->row_count;
    int64_t rounds = (int64_t)ceil(per_row / longest_period_seconds(&self->sweep));
    exit_status status = STATUS_DONE;
    for (int64_t period = 0; period < rounds * self->row_count && status == STATUS_DONE; period++) {
        combination asked = self->rows[period % self->row_count].asked;
        nq_request request = combination_request(asked);
        nq_options options = combination_options(asked, begin_computing(&self->compute, "burn-in"));
        nq_result result = NQ_RESULT_INIT;
        nq_error error;
        double seconds = per_row / rounds;
        nq_status outcome =
            self->sweep.runs_workload
                ? nq_burn_in_workload(self->sweep.workload, &options, seconds, &result, &error)
                : nq_burn_in(&request, &options, seconds, &result, &error);
        status = end_computing(&self->compute, outcome, &error);
        if (status == STATUS_DONE)
            status = output_burn_in_row(out, self, asked, &result);
    }
    return status;
}

exit_status run_study(study *self, study_output *out)
{
    cancel_on_signals(); /* from here on there are files to complete */
    exit_status status = output_begin(out, self);
    if (status != STATUS_DONE)
        return status;
    study_warnings warnings = warnings_begin(self);
    status = self->sweep.kind == SWEEP_BURN_IN ? burn_in(self, out) : time_rows(self, out);
    warnings_end(&warnings, self);
    exit_status ending = output_end(out, self, status == STATUS_DONE, warnings.messages);
    json_decref(warnings.messages);
    return status == STATUS_DONE ? ending : status;
}
