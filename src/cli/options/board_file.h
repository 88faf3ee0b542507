/* Loads the file that --board names. The library parses its text. */
#ifndef NQ_CLI_OPTIONS_BOARD_FILE_H
#define NQ_CLI_OPTIONS_BOARD_FILE_H

#include "nqueens.h"

/* Sets the request's size, queens and blocked squares. The path "-" is standard input. Notes the
 * cause before it returns false. */
bool read_board_file(const char *path, nq_request *request);

#endif
