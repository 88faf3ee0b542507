#ifndef NQ_API_BOARD_H
#define NQ_API_BOARD_H

#include "nqueens.h"

/* Copies the caller's board at this library's size, and checks its size and its squares. */
nq_status nq_copy_board(nq_board *ours, const nq_board *theirs, nq_error *error);

#endif
