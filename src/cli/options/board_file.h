/* Opens the files that hold boards. The library parses their text. */
#ifndef NQ_CLI_OPTIONS_BOARD_FILE_H
#define NQ_CLI_OPTIONS_BOARD_FILE_H

#include "nqueens.h"

typedef struct input_file {
    const char *name; /* for messages */
    int descriptor;
    int failure; /* the errno of a failed open or read, or 0 */
} input_file;

/* The path "-" is standard input. A file that does not open reads as empty. */
input_file open_input(const char *path);

/* An nq_read_callback, whose context is an input_file. */
size_t read_input(char *buffer, size_t capacity, void *context);

/* Notes a failure to open or read the file before it returns false. */
bool close_input(input_file *file);

/* Reads the one board of a file, which nq_free_board releases. Notes the cause before it returns
 * false. */
bool read_board_file(const char *path, nq_star star, nq_board *board);

#endif
