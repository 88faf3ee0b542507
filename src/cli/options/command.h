/* A command as the parser and the help see it. */
#ifndef NQ_CLI_OPTIONS_COMMAND_H
#define NQ_CLI_OPTIONS_COMMAND_H

#include <stdbool.h>

#include "output/exit_status.h"

typedef struct command {
    const char *name;
    bool is_program;         /* not a word after "nqueens" */
    const char *operands;    /* for the usage line */
    const char *summary;     /* one line, for the list of commands */
    const char *description; /* whole lines, for the command's own help */
    const char *examples;    /* whole lines, indented */
    int min_operands, max_operands;
    exit_status (*run)(int argc, char **argv); /* argv[0] is not an argument */
} command;

#endif
