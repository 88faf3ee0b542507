/* A plan as a script for Slurm's sbatch. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "output/files.h"
#include "output/messages.h"
#include "output/wording.h"
#include "planning/job_script.h"
#include "planning/warnings.h"

/* Slurm's default MaxArraySize allows no higher task number. */
enum { MOST_ARRAY_TASKS = 1000 };

/* Slurm warns a task at least this long before its end. That only matters if the task could not
 * learn its time, or if the time was cut later. */
enum { WARNING_SECONDS = 30 };

/* clang-format off */
static const char CATCH_SIGNALS[] =
    "task=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID\n"
    "nqueens=${NQUEENS:-nqueens}\n"
    "\n"
    "# Pass signals on. USR1 and USR2 warn of the end. After TERM, Slurm decides what follows.\n"
    "count='' warned='' ended=''\n"
    "stop() { [ -z \"$count\" ] || kill \"$count\" 2>/dev/null; }\n"
    "trap 'warned=yes; stop' USR1 USR2\n"
    "trap 'ended=yes; stop' TERM\n"
    "\n";

static const char LEARN_TIME_LIMIT[] =
    "# Ask how long this run really has, and keep back a tenth of that, or 5 minutes at most.\n"
    "limit=$(\n"
    "    if [ -n \"${SLURM_JOB_END_TIME:-}\" ]; then\n"
    "        echo $((SLURM_JOB_END_TIME - $(date +%s)))\n"
    "    else\n"
    "        squeue --noheader --jobs=\"$task\" --format=%L\n"
    "    fi | awk -F '[-:]' '/^[0-9]/ {\n"
    "        split(\"1 60 3600 86400\", seconds, \" \")\n"
    "        for (i = 0; i < NF; i++) left += $(NF - i) * seconds[i + 1]\n"
    "        print int(left > 3000 ? left - 300 : left > 1 ? left * 9 / 10 : 1); exit }'\n"
    ")\n";

static const char AWAIT_AND_REQUEUE[] =
    "count=$!\n"
    "\n"
    "# Wait until the count has saved, or Slurm would kill it. A signal cuts `wait` short.\n"
    "while wait $count; status=$?; kill -0 $count 2>/dev/null; do :; done\n"
    "count=''\n"
    "if [ $status -eq 0 ]; then rm -f \"$shard.runs\"; exit 0; fi\n"
    "if [ -n \"$ended\" ]; then exit $status; fi\n"
    "if [ $status -ne 4 ] && [ -z \"$warned\" ]; then exit $status; fi\n"
    "\n"
    "# Time is up. Go back into the queue, unless three runs have left the same units done.\n"
    "units=$(\"$nqueens\" status \"$shard.db\" --format json 2>/dev/null |\n"
    "    sed 's/.*\"units_done\": *\\([0-9]*\\).*/\\1/')\n"
    "units=${units:-0} # the time may have ended before there was a checkpoint\n"
    "echo \"$task $units\" >>\"$shard.runs\" || exit\n"
    "if [ \"$(grep -cxF \"$task $units\" \"$shard.runs\")\" -ge 3 ]; then\n"
    "    echo \"Giving up: no progress, as the last runs were too short to finish a unit.\" \\\n"
    "        \"Submit the script again with a longer sbatch --time.\" >&2\n"
    "    exit 1\n"
    "fi\n"
    "[ -n \"$ended\" ] || scontrol requeue \"$task\"\n"
    "exit $status\n";
/* clang-format on */

/* A job that asks for more than its partition allows stays pending for ever, and limits are round.
 * A task that runs out of time resumes, so only long units are a reason to pass 12 hours. */
static double round_time_for(const nq_plan_result *plan)
{
    static const int round_times[] = {10 * MINUTE, 30 * MINUTE, HOUR, 2 * HOUR, 4 * HOUR,
                                      8 * HOUR,    12 * HOUR,   DAY,  2 * DAY};
    double wanted = fmin(1.5 * plan->shard_seconds.high,
                         fmax(12 * HOUR, FEWEST_UNITS_PER_RUN * plan->unit_seconds));
    for (size_t i = 0; i < sizeof round_times / sizeof *round_times; i++)
        if (wanted <= round_times[i])
            return round_times[i];
    return 7 * DAY;
}

/* Slurm rounds up to whole minutes, which could take a job over --wall. */
static double seconds_to_request(const forecast *found)
{
    double wall = found->wall_seconds;
    if (wall <= 0)
        return round_time_for(&found->plan);
    return wall < MINUTE ? wall : floor(fmin(wall, YEAR) / MINUTE) * MINUTE;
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
    int seconds = (int)fmax(seconds_to_request(found), 1); /* 0 would mean no limit */
    printf("#SBATCH --job-name=%s\n", name);
    fputs("#SBATCH --array=", stdout);
    print_shards_left(found);
    printf("%%%d\n", plan->nodes);
    printf("#SBATCH --nodes=1 --ntasks=1 --cpus-per-task=%d\n", plan->threads);
    printf("#SBATCH --mem=%" PRIu64 "M\n", mebibytes_to_request(plan));
    printf("#SBATCH --time=%02d:%02d:%02d\n", seconds / 3600, seconds / 60 % 60, seconds % 60);
    printf("#SBATCH --signal=B:USR1@%d\n", WARNING_SECONDS);
    printf("#SBATCH --requeue\n");
    printf("#SBATCH --output=%s-%%a.log --open-mode=append\n", name);
}

static void print_given(const job_script *script)
{
    fputs("# The checkpoints that this plan starts from. Merge them too.\nset --", stdout);
    for (size_t i = 0; i < script->given_count; i++) {
        char *word = shell_word(script->given[i]);
        printf(" \\\n    %s", word);
        free(word);
    }
    fputs("\n# A shard that they have begun takes over their units.\nbegun='", stdout);
    for (int i = 0; i < script->found->left_count; i++)
        if (script->found->left[i].is_begun)
            printf(" %d", script->found->left[i].number);
    fputs(" '\n"
          "case $begun in *\" $SLURM_ARRAY_TASK_ID \"*)\n"
          "    [ -e \"$shard.db\" ] || \"$nqueens\" merge \"$@\" -o \"$shard.db\" || [ $? = 4 ] || "
          "exit\n"
          "esac\n\n",
          stdout);
}

exit_status print_job_array(const job_script *script)
{
    const forecast *found = script->found;
    const nq_plan_result *plan = &found->plan;
    job_name name = name_job(script->request);
    puts("#!/bin/sh");
    if (!found->left_count) {
        puts("# Nothing is left to count.");
        return flush_output();
    }
    print_directives(name.text, found);
    putchar('\n');
    print_projection(found);
    printf("# Submit this with sbatch, from a folder of its own that every node can write to.\n"
           "# Submitting it again repeats no finished work. At the end, run\n"
           "#     nqueens merge %s-*.db -o %s.db\n\n",
           name.text, name.text);

    printf("shard=%s-$SLURM_ARRAY_TASK_ID\n", name.text);
    fputs(CATCH_SIGNALS, stdout);
    if (script->given_count)
        print_given(script);
    double seconds = seconds_to_request(found);
    /* Slurm grants a minute at least, so a shorter --wall is for the count to keep. */
    fputs(seconds < MINUTE ? "limit=''\n" : LEARN_TIME_LIMIT, stdout);
    puts("[ -z \"$warned$ended\" ] || limit=0.001");
    fputs("\"$nqueens\" count", stdout);
    print_job_arguments(script, " \\\n   ");
    printf(" \\\n    --threads %d --time-limit \"${limit:-%.9g}\" \\\n"
           "    --shard \"$SLURM_ARRAY_TASK_ID/%d\" --checkpoint \"$shard.db\" &\n",
           plan->threads, seconds - fmin(seconds / 10, 5 * MINUTE), plan->shards);
    fputs(AWAIT_AND_REQUEUE, stdout);
    int last_task = found->left[found->left_count - 1].number;
    if (last_task > MOST_ARRAY_TASKS)
        note("sbatch refuses an array of %d tasks unless the site has raised MaxArraySize; plan "
             "for at most %d nodes, or use nqueens-mpi",
             last_task, MOST_ARRAY_TASKS);
    return flush_output();
}
