#ifndef NQ_BASE_NAMES_H
#define NQ_BASE_NAMES_H

#include "nqueens.h"

/* The choice with this name, among those of a function such as nq_kernel_name; -1 if none. */
int nq_choice_named(const char *name, const char *(*name_of)(int));

#endif
