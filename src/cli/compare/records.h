/* A comparison for programs, on standard output. */
#ifndef NQ_CLI_COMPARE_RECORDS_H
#define NQ_CLI_COMPARE_RECORDS_H

#include "compare/comparison.h"
#include "output/record.h"

/* JSON is one object with `runs` and `rows`. In CSV, each row also has the fields of its run. */
exit_status write_comparison(record_writer *writer, const comparison *self);

#endif
