/* A study as a report for programs, on standard output: CSV, or JSON in Google Benchmark's schema.
 * Rows are written as they finish. */
#ifndef NQ_CLI_BENCH_REPORT_H
#define NQ_CLI_BENCH_REPORT_H

#include "bench/study.h"
#include "output/record.h"

/* Starts zeroed, but for a format of JSON or CSV. */
typedef struct report_writer {
    record_format format;
    int rows, entries; /* written so far */
} report_writer;

void report_begin(report_writer *out, const study *self);
void report_row(report_writer *out, const study *self, const study_row *row);
void report_burn_in_row(report_writer *out, combination asked, const nq_result *result);
void report_end(report_writer *out, bool complete, json_t *warnings);

#endif
