/* For --paired: each file is a history of rounds, and the files took their rounds in turns. */
#ifndef NQ_CLI_COMPARE_ROUNDS_H
#define NQ_CLI_COMPARE_ROUNDS_H

#include "compare/ratio.h"
#include "output/exit_status.h"

/* Adds one run for each file, whose rows have the median and the spread of its rounds. Notes the
 * cause if the files' rounds do not match. */
exit_status pool_rounds(const run_list *rounds, run_list *pooled);

/* The rows are from the pooled runs of these two files. */
speed_ratio paired_ratio(const run_list *rounds, int base_file, const timed_row *base, int file,
                         const timed_row *row, double risk);

#endif
