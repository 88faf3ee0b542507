/* Which engine `auto` means. */
#ifndef NQ_JOB_ENGINE_CHOICE_H
#define NQ_JOB_ENGINE_CHOICE_H

#include "board/problem.h"

/* The engine that counts this problem faster. */
nq_engine nq_engine_for(const nq_problem *problem);

#endif
