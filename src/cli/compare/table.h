/* A comparison for people, on standard output. */
#ifndef NQ_CLI_COMPARE_TABLE_H
#define NQ_CLI_COMPARE_TABLE_H

#include "compare/comparison.h"

void print_comparison(const comparison *self);

#endif
