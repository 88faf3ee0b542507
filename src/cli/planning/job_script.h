/* A plan as a script for a batch system, and what those scripts share. Of all that the user typed,
 * only the names of checkpoints go into one. The rest is numbers and the library's own names. */
#ifndef NQ_CLI_PLANNING_JOB_SCRIPT_H
#define NQ_CLI_PLANNING_JOB_SCRIPT_H

#include "planning/estimate.h"

typedef struct job_script {
    const nq_request *request;
    const nq_options *options;
    const forecast *found;
    char **given; /* the full paths of the checkpoints that the plan starts from */
    size_t given_count;
} job_script;

/* These two flush. */

/* For Slurm's sbatch, with a task for each shard that is left. */
exit_status print_job_array(const job_script *script);

/* For Makeflow, with a rule for each shard that is left, and one for the merge. */
exit_status print_makeflow(const job_script *script);

typedef struct job_name {
    char text[48];
} job_name;

/* Such as "q22" or "q22-distinct". */
job_name name_job(const nq_request *request);

/* A line of comment, if the times are known. */
void print_projection(const forecast *found);

/* All arguments of `nqueens count` that every shard shares. `row_break` comes before the squares of
 * each row. */
void print_job_arguments(const job_script *script, const char *row_break);

#endif
