/* The count command, for the program that runs it on a cluster. */
#ifndef NQ_CLI_COMMANDS_COUNT_H
#define NQ_CLI_COMMANDS_COUNT_H

#include "nqueens.h"
#include "options/command.h"
#include "options/option.h"

typedef struct count_cluster {
    nq_cluster *link;
    const cli_option *options; /* their settings are the link */
    /* Has the other ranks call nq_serve, before each size. */
    void (*start_workers)(const nq_options *options);
} count_cluster;

/* `cluster` may be NULL. */
exit_status run_count_as(const command *self, int argc, char **argv, const count_cluster *cluster);

#endif
