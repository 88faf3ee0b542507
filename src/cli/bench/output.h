/* Opens a study's files, and sends each row to the table or the report. */
#ifndef NQ_CLI_BENCH_OUTPUT_H
#define NQ_CLI_BENCH_OUTPUT_H

#include <stdio.h>

#include "bench/report.h"

/* Starts zeroed. */
typedef struct study_output {
    const char *path, *plot_path;
    bool format_given;
    report_writer report; /* its format may be text too */
    FILE *plot;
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

#endif
