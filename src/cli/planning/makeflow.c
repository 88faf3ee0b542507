/* Makeflow overwrites a rule's targets, and deletes them if the rule fails. So their names have a
 * mark that no other plan shares, and the merged checkpoint is no target at all. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "output/files.h"
#include "output/messages.h"
#include "planning/job_script.h"

/* A command reaches the shell as one argument, of which Linux takes 128 KiB. */
enum { MOST_COMMAND_BYTES = 100000 };

/* Makeflow tries a rule again if it ends with this status, by default five times. */
#define OR_TRY_AGAIN " || exit 101"
#define EVEN_IF_INCOMPLETE " || [ $? = 4 ]"

typedef struct workflow {
    const job_script *script;
    char stem[64];   /* of every file that a rule makes */
    int given_files; /* into which the given checkpoints are gathered */
} workflow;

/* Keeps Makeflow from reading what is meant for the shell. */
static void print_for_shell(const char *text)
{
    for (; *text; text++) {
        if (strchr("\\\"'$#", *text))
            putchar('\\');
        putchar(*text);
    }
}

static void print_header(const workflow *self)
{
    print_projection(self->script->found);
    printf("# Workers are sent the program that NQUEENS names, or else ./nqueens or that on the "
           "PATH.\n"
           "# A self-contained build needs nothing installed on them. Run\n"
           "#     makeflow -T wq -p 9123 --password SECRET_FILE THIS_FILE\n"
           "# here, where the same command resumes, and on each machine\n"
           "#     work_queue_worker --cores 0 --password SECRET_FILE THIS_HOST 9123\n"
           "# The last rule prints the total, and gathers all results in %s.db.\n",
           name_job(self->script->request).text);
}

static void print_program_rule(const workflow *self)
{
    printf("\n%s-nqueens:\n\tLOCAL ", self->stem);
    print_for_shell("cp \"$(PATH=.:$PATH; command -v \"${NQUEENS:-nqueens}\" || echo nqueens)\"");
    printf(" %s-nqueens\n", self->stem);
}

/* Only these rules see the given files, so Makeflow can do them no harm. */
static void print_gathering_rules(workflow *self)
{
    const char *stem = self->stem;
    for (size_t next = 0; next < self->script->given_count;) {
        int number = ++self->given_files;
        printf("\n%s-given%d.db: %s-nqueens\n", stem, number, stem);
        printf("\tLOCAL ./%s-nqueens merge -o %s-given%d.db", stem, stem, number);
        for (size_t bytes = 0; next < self->script->given_count && bytes < MOST_COMMAND_BYTES;) {
            char *word = shell_word(self->script->given[next++]);
            putchar(' ');
            print_for_shell(word);
            bytes += 1 + strlen(word);
            free(word);
        }
        print_for_shell(EVEN_IF_INCOMPLETE "\n");
    }
}

static void print_given_files(const workflow *self)
{
    for (int number = 1; number <= self->given_files; number++)
        printf(" %s-given%d.db", self->stem, number);
}

/* The rule asks for no cores, so it gets a whole worker, which says in CORES what that is. */
static void print_shard_rule(const workflow *self, shard_left shard)
{
    const char *stem = self->stem;
    const nq_plan_result *plan = &self->script->found->plan;
    printf("\n%s-%d.db: %s-nqueens", stem, shard.number, stem);
    if (shard.is_begun)
        print_given_files(self);
    fputs("\n\t", stdout);
    if (shard.is_begun) {
        printf("./%s-nqueens merge -o %s-%d.db", stem, stem, shard.number);
        print_given_files(self);
        print_for_shell(EVEN_IF_INCOMPLETE " && ");
    }
    printf("./%s-nqueens count", stem);
    print_job_arguments(self->script, "");
    printf(" --threads \\${CORES:-%d} --shard %d/%d --checkpoint %s-%d.db" OR_TRY_AGAIN "\n",
           plan->threads, shard.number, plan->shards, stem, shard.number);
}

static void print_merging_rule(const workflow *self)
{
    const char *stem = self->stem;
    const forecast *found = self->script->found;
    printf("\n%s-total.txt: %s-nqueens", stem, stem);
    print_given_files(self);
    for (int i = 0; i < found->left_count; i++)
        printf(" %s-%d.db", stem, found->left[i].number);
    printf("\n\tLOCAL ./%s-nqueens merge %s-*.db -o %s.db > %s-total.txt && cat %s-total.txt\n",
           stem, stem, name_job(self->script->request).text, stem, stem);
}

exit_status print_makeflow(const job_script *script)
{
    workflow self = {.script = script};
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    snprintf(self.stem, sizeof self.stem, "%s-%06x", name_job(script->request).text,
             (unsigned)(now.tv_sec ^ now.tv_nsec) & 0xffffff);
    print_header(&self);
    print_program_rule(&self);
    print_gathering_rules(&self);
    for (int i = 0; i < script->found->left_count; i++)
        print_shard_rule(&self, script->found->left[i]);
    print_merging_rule(&self);
    return flush_output();
}
