/* Solves a large empty board in linear time and memory. */
#ifndef NQ_SOLVE_EMPTY_H
#define NQ_SOLVE_EMPTY_H

#include "base/random.h"
#include "schedule/monitor.h"

/* The method cannot prove that there is no solution, and needs room to move queens about. */
enum { NQ_EMPTY_FROM_SIZE = 32 };

/* Works on the calling thread. */
nq_status nq_solve_empty(int size, nq_random random, nq_monitor *monitor, int32_t *columns,
                         nq_error *error);

#endif
