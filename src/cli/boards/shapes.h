/* The shapes that drawn boards are made of. They need no font, and come on their own background, so
 * that a picture suits light and dark pages. */
#ifndef NQ_CLI_BOARDS_SHAPES_H
#define NQ_CLI_BOARDS_SHAPES_H

#include "nqueens.h"

/* A square's side, in the picture's units. */
enum { SQUARE = 48 };

/* Marks a fixed queen. */
#define GOLD "#e9b949"

/* Opens an SVG picture with room for `count` boards, and defines the empty board with the puzzle's
 * fixed queens and blocked squares marked. Returns the number of boards in a row of the picture. */
int begin_picture(const nq_board *puzzle, int count, const char *title);

/* Opens a group whose origin is the top left corner of that board's squares, and draws the empty
 * board there. */
void begin_drawn_board(int size, int index, int boards_across);

void draw_queen(int row, int column);
void draw_blocked_squares(const nq_board *board);

#endif
