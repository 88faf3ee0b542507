/* Reads a board file: the grid that the command lists, as people save or type it. */
#ifndef NQ_BOARD_BOARD_FILE_H
#define NQ_BOARD_BOARD_FILE_H

#include "nqueens.h"

/* Per row, a set of columns, as in nq_request. */
typedef struct nq_grid {
    int size;
    uint32_t queens[NQ_MAX_SIZE], blocked[NQ_MAX_SIZE];
} nq_grid;

/* Bad text gives NQ_ERROR_ARGUMENT, with its line and column. */
nq_status nq_read_board_file(const char *text, size_t length, nq_grid *grid, nq_error *error);

#endif
