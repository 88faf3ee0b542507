/* Chooses the method for a board, and verifies what it finds. */
#ifndef NQ_SOLVE_SOLVE_H
#define NQ_SOLVE_SOLVE_H

#include "nqueens.h"

/* nq_solve, for a validated board, and structs of this library's size. */
nq_status nq_find_solution(const nq_board *board, const nq_options *options,
                           const nq_solve_settings *settings, int32_t *columns, bool *found,
                           nq_error *error);

#endif
