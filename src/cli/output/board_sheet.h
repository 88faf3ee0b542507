/* Boards drawn on one SVG sheet. */
#ifndef NQ_CLI_OUTPUT_BOARD_SHEET_H
#define NQ_CLI_OUTPUT_BOARD_SHEET_H

#include "nqueens.h"

#define SHEET_MAX_BOARDS 1000

typedef struct board_sheet {
    int size, count;
    uint8_t columns[SHEET_MAX_BOARDS][NQ_MAX_SIZE];
} board_sheet;

/* Prints to standard output. */
void board_sheet_print(const board_sheet *sheet);

#endif
