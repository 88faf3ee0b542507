/* How the machine and the build are printed. */
#ifndef NQ_CLI_OUTPUT_MACHINE_H
#define NQ_CLI_OUTPUT_MACHINE_H

#include <jansson.h>

#include "nqueens.h"

json_t *machine_record(const nq_machine *machine);
void print_machine(const nq_machine *machine);

#endif
