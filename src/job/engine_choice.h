/* Which engine `auto` means. */
#ifndef NQ_JOB_ENGINE_CHOICE_H
#define NQ_JOB_ENGINE_CHOICE_H

#include "board/problem.h"

/* The rough nanoseconds that each engine would take on one thread. */
typedef struct nq_engine_costs {
    double join, search, cover;
} nq_engine_costs;

nq_engine_costs nq_engine_costs_of(const nq_problem *problem);

/* The engine that should count this problem fastest. */
nq_engine nq_engine_for(const nq_problem *problem);

#endif
