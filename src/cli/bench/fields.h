/* The named fields of a study and of its rows, which reports, histories and plots share. Each
 * function returns a new object. */
#ifndef NQ_CLI_BENCH_FIELDS_H
#define NQ_CLI_BENCH_FIELDS_H

#include <jansson.h>

#include "bench/study.h"

/* The date, the machine, the build and the workload, as a JSON report's `context`. */
json_t *context_fields(const study *self);

/* A row's name, and the settings that a run really had. */
json_t *run_fields(const study *self, combination asked, const nq_result *result);

/* The score of a run that took this long. The fields are null for a whole count. */
json_t *score_fields(const study *self, const study_row *row, double seconds);

/* What a row's runs come to. */
json_t *figure_fields(const study *self, const study_row *row);
json_t *burn_in_fields(const study *self, combination asked, const nq_result *result);

/* Whole rows of CSV, in the order of its columns. */
json_t *csv_fields(const study *self, const study_row *row, json_t *context);
json_t *burn_in_csv_fields(const study *self, combination asked, const nq_result *result,
                           json_t *context);

#endif
