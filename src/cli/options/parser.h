/* Reads a command line by its tables of options. */
#ifndef NQ_CLI_OPTIONS_PARSER_H
#define NQ_CLI_OPTIONS_PARSER_H

#include "options/command.h"
#include "options/option.h"

/* A table, and the settings that its parsers fill. Commands share groups. Where two have an option
 * of the same name, the earlier group's is used. */
typedef struct option_group {
    const cli_option *options; /* NULL ends a list of groups */
    void *settings;
} option_group;

typedef struct operand_list {
    int count;
    char **words;
} operand_list;

/* Options may stand anywhere among the operands. Exits after --help or a bad argument. */
operand_list parse_arguments(const command *self, int argc, char **argv,
                             const option_group *groups);

#endif
