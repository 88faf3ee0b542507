/* A study for people, on standard output. */
#ifndef NQ_CLI_BENCH_TABLE_H
#define NQ_CLI_BENCH_TABLE_H

#include "bench/study.h"

void table_begin(const study *self);
void table_row(const study *self, const study_row *row);
void table_burn_in_row(const study *self, combination asked, const nq_result *result);

/* Only for a study that ran to its end. */
void table_end(const study *self);

#endif
