/* The commands that main.c offers. Each is defined in the file of its name. */
#ifndef NQ_CLI_COMMANDS_COMMANDS_H
#define NQ_CLI_COMMANDS_COMMANDS_H

#include "options/command.h"

extern const command audit_command;
extern const command bench_command;
extern const command check_command;
extern const command compare_command;
extern const command count_command;
extern const command estimate_command;
extern const command heatmap_command;
extern const command info_command;
extern const command list_command;
extern const command merge_command;
extern const command recount_command;
extern const command solve_command;
extern const command status_command;

#endif
