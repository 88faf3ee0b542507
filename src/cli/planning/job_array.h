/* A plan as a script for Slurm's sbatch. */
#ifndef NQ_CLI_PLANNING_JOB_ARRAY_H
#define NQ_CLI_PLANNING_JOB_ARRAY_H

#include "planning/estimate.h"

/* Prints a job array with a task for each shard, and flushes. */
exit_status print_job_array(const nq_request *request, const nq_options *options,
                            const forecast *found);

#endif
