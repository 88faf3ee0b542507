/* A study as JSON in Google Benchmark's schema, on standard output. Rows are written as they
 * finish. */
#ifndef NQ_CLI_BENCH_REPORT_H
#define NQ_CLI_BENCH_REPORT_H

#include <jansson.h>

#include "bench/study.h"

/* Starts zeroed. */
typedef struct report_writer {
    int rows, entries; /* written so far */
} report_writer;

void report_begin(json_t *context);
void report_row(report_writer *out, const study *self, const study_row *row);
void report_burn_in_row(report_writer *out, const study *self, combination asked,
                        const nq_result *result);
void report_end(bool complete, json_t *warnings);

#endif
