/* Nothing that the user typed goes into the script: only numbers and the library's own names. */
#include "planning/job_array.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "output/messages.h"
#include "output/wording.h"

/* Slurm's default MaxArraySize allows no higher task number. */
enum { MOST_ARRAY_TASKS = 1000 };

/* The shell must outlive the count, or Slurm would kill it before it has saved. Status 4 is the
 * time limit. A task that was cancelled or pre-empted gets SIGTERM, and Slurm decides its fate. */
static const char AFTER_THE_COUNT[] =
    "count=$!\n"
    "\n"
    "# Pass signals on, and wait until the count has saved. After a warning signal or at the\n"
    "# time limit (status 4), go back into the queue to resume.\n"
    "warned=\n"
    "trap 'kill $count; wait $count; exit' TERM\n"
    "trap 'warned=yes; kill $count; wait $count' USR1 USR2\n"
    "wait $count\n"
    "status=$?\n"
    "if [ $status -eq 4 ] || [ -n \"$warned\" ]; then\n"
    "    trap - TERM\n"
    "    scontrol requeue \"${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID\"\n"
    "fi\n"
    "exit $status\n";

typedef struct job_name {
    char text[32];
} job_name;

static job_name name_job(const nq_request *request)
{
    job_name name;
    bool all = request->kind == NQ_KIND_ALL;
    snprintf(name.text, sizeof name.text, "q%d%s%s", request->size, all ? "" : "-",
             all ? "" : nq_kind_name(request->kind));
    return name;
}

/* Without --wall, a task asks for half as much again as it may need, and resumes if that fails. */
static double time_limit_of(const forecast *found)
{
    if (found->plan.time_limit > 0)
        return found->plan.time_limit;
    double longest = found->plan.shard_seconds.high;
    return isfinite(longest) ? ceil(fmin(fmax(1.5 * longest, 5 * MINUTE), 7 * DAY)) : 12 * HOUR;
}

/* A job is also charged for its workers' stacks and page tables, which grow with their memory, and
 * for the program itself, its tables of units and its checkpoint. */
static uint64_t mebibytes_to_request(const nq_plan_result *plan)
{
    uint64_t workers = plan->memory_bytes_per_node >> 20;
    return workers + workers / 32 + 256;
}

static void print_directives(const char *name, const forecast *found)
{
    const nq_plan_result *plan = &found->plan;
    double wall = found->wall_seconds > 0 ? found->wall_seconds : time_limit_of(found) + 5 * MINUTE;
    int minutes = (int)ceil(wall / MINUTE);
    printf("#SBATCH --job-name=%s\n", name);
    printf("#SBATCH --array=1-%d%%%d\n", plan->shards, plan->nodes);
    printf("#SBATCH --nodes=1 --ntasks=1 --cpus-per-task=%d\n", plan->threads);
    printf("#SBATCH --mem=%" PRIu64 "M\n", mebibytes_to_request(plan));
    printf("#SBATCH --time=%02d:%02d:00\n", minutes / 60, minutes % 60);
    printf("#SBATCH --requeue\n");
    printf("#SBATCH --output=%s-%%a.log --open-mode=append\n", name);
}

static void print_squares(const char *flag, const uint32_t *rows, int size)
{
    for (int row = 0; row < size; row++) {
        if (rows[row])
            fputs(" \\\n   ", stdout);
        for (int column = 0; column < size; column++)
            if (rows[row] >> column & 1)
                printf(" %s %d,%d", flag, row + 1, column + 1);
    }
}

/* The engine is always named, since shards of different engines cannot be merged. */
static void print_job_arguments(const nq_request *request, const nq_options *options,
                                const nq_estimate_result *estimate)
{
    printf(" %d", request->size);
    if (request->kind != NQ_KIND_ALL)
        printf(" --%s", nq_kind_name(request->kind));
    if (request->kind == NQ_KIND_ALL || request->kind == NQ_KIND_DISTINCT)
        printf(" --engine %s", nq_engine_name(estimate->engine));
    if (request->has_white_rows)
        printf(" --white-rows %" PRIx64, request->white_rows);
    if (options->kernel != NQ_KERNEL_AUTO)
        printf(" --kernel %s", nq_kernel_name(options->kernel));
    if (options->runtime != NQ_RUNTIME_PTHREADS)
        printf(" --runtime %s", nq_runtime_name(options->runtime));
    if (options->pin != NQ_PIN_AUTO)
        printf(" --pin %s", nq_pin_name(options->pin));
    print_squares("--queen", request->queens, request->size);
    print_squares("--block", request->blocked, request->size);
}

exit_status print_job_array(const nq_request *request, const nq_options *options,
                            const forecast *found)
{
    const nq_plan_result *plan = &found->plan;
    job_name name = name_job(request);
    puts("#!/bin/sh");
    print_directives(name.text, found);
    putchar('\n');
    if (isfinite(plan->seconds.value))
        printf("# Projected: %s on %d node%s, and %s of CPU time.\n",
               format_duration(plan->seconds.value).text, plan->nodes, plural(plan->nodes),
               format_duration(found->estimate.core_seconds).text);
    printf("# Submit this with sbatch, from a folder of its own that every node can write to.\n"
           "# Submitting it again repeats no finished work. At the end, run\n"
           "#     nqueens merge %s-*.db -o %s.db\n\n",
           name.text, name.text);

    fputs("\"${NQUEENS:-nqueens}\" count", stdout);
    print_job_arguments(request, options, &found->estimate);
    printf(" \\\n    --threads %d --time-limit %.9g --shard \"$SLURM_ARRAY_TASK_ID/%d\" \\\n"
           "    --checkpoint \"%s-$SLURM_ARRAY_TASK_ID.db\" &\n",
           plan->threads, time_limit_of(found), plan->shards, name.text);
    fputs(AFTER_THE_COUNT, stdout);
    if (plan->shards > MOST_ARRAY_TASKS)
        note("sbatch refuses an array of %d tasks unless the site has raised MaxArraySize; plan "
             "for at most %d nodes, or use nqueens-mpi",
             plan->shards, MOST_ARRAY_TASKS);
    return flush_output();
}
