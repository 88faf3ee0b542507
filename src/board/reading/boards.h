/* Reads boards from text, in whichever notation each is written. */
#ifndef NQ_BOARD_READING_BOARDS_H
#define NQ_BOARD_READING_BOARDS_H

#include "nqueens.h"

/* nq_read_board and nq_check_boards, once their arguments are checked. */
nq_status nq_read_single_board(const char *text, size_t length, nq_star star, nq_board *board,
                               nq_error *warning, nq_error *error);
nq_status nq_check_board_stream(nq_read_callback *read_text, nq_star star,
                                nq_checked_callback *on_board, void *context, nq_error *error);

/* Of a board that nq_read_single_board gave. */
void nq_free_squares(const nq_board *board);

#endif
