/* Solves a board with fixed queens or blocked squares, or proves that it has no solution. */
#ifndef NQ_SOLVE_CONSTRAINED_H
#define NQ_SOLVE_CONSTRAINED_H

#include "base/random.h"
#include "board/problem.h"
#include "platform/team.h"
#include "schedule/monitor.h"

/* Uses at most the team's threads, and fewer while the board may yet prove easy. */
nq_status nq_solve_constrained(const nq_board *board, nq_random random, const nq_team_spec *team,
                               nq_monitor *monitor, int32_t *columns, bool *found, nq_error *error);

typedef enum nq_solvability { NQ_UNDECIDED, NQ_SOLVABLE, NQ_UNSOLVABLE } nq_solvability;

/* Whether the problem has a solution, as far as the same methods can tell within `budget`, in
 * nanoseconds of one thread. With no budget it tries only the proofs that need no search. */
nq_status nq_decide(const nq_problem *problem, double budget, const nq_team_spec *team,
                    nq_monitor *monitor, nq_solvability *verdict, nq_error *error);

#endif
