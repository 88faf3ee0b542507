/* Solves any board up to NQ_MAX_CONSTRAINED_SIZE, or proves that it has no solution. */
#ifndef NQ_SOLVE_CONSTRAINED_H
#define NQ_SOLVE_CONSTRAINED_H

#include "base/random.h"
#include "platform/team.h"
#include "schedule/monitor.h"

/* Uses at most the team's threads, and fewer while the board may yet prove easy. */
nq_status nq_solve_constrained(const nq_board *board, nq_random random, const nq_team_spec *team,
                               nq_monitor *monitor, int32_t *columns, bool *found, nq_error *error);

#endif
