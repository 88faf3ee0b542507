/* A count as the rival of a search. On some boards an engine soon shows that there is no solution,
 * as the join does by colours, where the tree search would take hours. */
#ifndef NQ_SOLVE_RIVAL_H
#define NQ_SOLVE_RIVAL_H

#include "solve/constrained.h"

typedef struct nq_rival {
    const nq_board *board;
    const nq_team_spec *team;
    nq_monitor *monitor;  /* the search's */
    double start_seconds; /* of the search by that monitor, plus the turns so far */
    double due_cost;      /* of the search, at which the next turn comes */
    nq_solvability verdict;
} nq_rival;

/* A board that is too large to count gets no turn. */
nq_rival nq_rival_of(const nq_board *board, const nq_team_spec *team, nq_monitor *monitor);

/* Counts the board, if the search has cost half of what that is forecast to take, or has gone on
 * for long. A count that overruns is given up, and tried again much later. Costs are nanoseconds of
 * one thread. */
nq_status nq_rival_take_turn(nq_rival *rival, double search_cost, nq_error *error);

#endif
