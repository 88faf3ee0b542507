/* Opens a study's files, and sends each row to the table or the report, the history
 * and the plot. */
#ifndef NQ_CLI_BENCH_OUTPUT_H
#define NQ_CLI_BENCH_OUTPUT_H

#include <stdio.h>

#include "bench/report.h"
#include "output/record.h"
#include "reports/runs.h"

/* Starts zeroed. */
typedef struct study_output {
    const char *path, *plot_path, *history_path;
    record_format format;
    bool format_given;

    json_t *context;
    report_writer report;
    FILE *plot;
    run_list plotted; /* this study, as its only run */
} study_output;

/* Opens the files and writes their first lines, so that an unwritable one fails before the work.
 * The report's file takes the place of standard output. */
exit_status output_begin(study_output *out, const study *self);

/* Each flushes. */
exit_status output_row(study_output *out, const study *self, const study_row *row);
exit_status output_burn_in_row(study_output *out, const study *self, combination asked,
                               const nq_result *result);

/* Completes the files with the rows that there are. */
exit_status output_end(study_output *out, const study *self, bool complete, json_t *warnings);

void output_release(study_output *out);

#endif
