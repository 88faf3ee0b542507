#include "process/slurm.h"

#include <stdlib.h>

#include "output/messages.h"

/* 0 if the variable is not set. */
static long tasks_in(const char *variable)
{
    const char *text = getenv(variable);
    return text ? strtol(text, NULL, 10) : 0;
}

void warn_of_other_slurm_tasks(bool has_mpi)
{
    /* A batch script has only the job's number, and may well run one plain count among others. */
    long tasks = tasks_in("SLURM_STEP_NUM_TASKS");
    if (!tasks && has_mpi)
        tasks = tasks_in("SLURM_NTASKS");
    if (tasks > 1)
        note("warning: Slurm has %ld tasks, but this one is alone and does the whole count; %s",
             tasks,
             has_mpi ? "start nqueens-mpi with srun --mpi=pmix"
                     : "use --shard, or nqueens-mpi with srun --mpi=pmix");
}
