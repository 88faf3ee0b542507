/* Says whether queens are a solution, and why not, in linear time. */
#ifndef NQ_BOARD_VERIFY_H
#define NQ_BOARD_VERIFY_H

#include "nqueens.h"

/* Refuses a size outside 0 to NQ_MAX_BOARD_SIZE, and a square outside the board. */
nq_status nq_board_validate(const nq_board *board, nq_error *error);

/* nq_verify_solution and nq_verify_board, for a validated board. They set all of `fault`. */
nq_status nq_find_solution_fault(const nq_board *board, const int32_t *columns, nq_fault *fault,
                                 nq_error *error);
nq_status nq_find_board_fault(const nq_board *board, nq_fault *fault, nq_error *error);

#endif
