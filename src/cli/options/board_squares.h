/* The options that fix queens and block squares, on a board of any size. */
#ifndef NQ_CLI_OPTIONS_BOARD_SQUARES_H
#define NQ_CLI_OPTIONS_BOARD_SQUARES_H

#include "nqueens.h"
#include "options/option.h"

/* What was typed. It starts zeroed. Its meaning waits for the whole command line, because --star
 * may follow --board, and the row of a chess square depends on the size. */
typedef struct board_settings {
    const char *path;
    nq_star star;
    struct typed_square *squares;
    size_t square_count;
    /* The board file's squares, and then the typed ones too. */
    nq_position *queens, *blocked;
    size_t queen_count, blocked_count;
    int file_size; /* 0 without a file */
} board_settings;

/* --queen, --block, --board and --star. They fill a board_settings. */
extern const cli_option square_options[];

/* Reads the file of --board, if there is one. Notes the cause before it returns false. */
bool load_board_file(board_settings *settings);

/* Adds the typed squares to the file's, and gives the board, which borrows the settings' memory.
 * Refuses a square off the board and a queen on a blocked square, and notes why. */
bool place_squares(board_settings *settings, int size, nq_board *board);

/* A copy with room for `spare` more. */
nq_position *copy_squares(const nq_position *squares, size_t count, size_t spare);

bool has_chess_squares(const board_settings *settings);

void free_board_settings(board_settings *settings);

#endif
