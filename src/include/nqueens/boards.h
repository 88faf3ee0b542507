/* Reading boards from text. */
#ifndef NQUEENS_BOARDS_H
#define NQUEENS_BOARDS_H

#include "count.h"

/* Reads a grid of Q (a queen), . (free) and X (blocked) into the request's size, queens and
 * blocked, and leaves its other fields alone. `text` need not end in 0. Bad text gives
 * NQ_ERROR_ARGUMENT, with its line and column, and changes nothing. */
NQ_API nq_status nq_parse_board(const char *text, size_t length, nq_request *request,
                                nq_error *error);

#endif
