/* The size of the board, which comes from the operand N or from a board file. */
#ifndef NQ_CLI_OPTIONS_SIZES_H
#define NQ_CLI_OPTIONS_SIZES_H

#include "nqueens.h"
#include "options/parser.h"

/* Sets the request's size from the operand N, or from --board if there is no operand, and notes any
 * queens that attack each other. With `last`, N may be a range, and the request gets its first
 * size. Notes the cause before it returns false. */
bool resolve_sizes(const command *self, operand_list operands, nq_request *request, int *last);

#endif
