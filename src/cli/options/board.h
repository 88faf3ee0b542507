/* The options that constrain the board. */
#ifndef NQ_CLI_OPTIONS_BOARD_H
#define NQ_CLI_OPTIONS_BOARD_H

#include "options/option.h"

/* They fill an nq_request. A command that takes them must call resolve_sizes. */
extern const cli_option board_options[];

/* --white-rows, which fills an nq_request. */
extern const cli_option white_rows_options[];

#endif
