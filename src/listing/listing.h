/* Ordered listing. Workers take branches in order, solve them and format their boards. The calling
 * thread only passes the finished records on. */
#ifndef NQ_LISTING_LISTING_H
#define NQ_LISTING_LISTING_H

#include "nqueens.h"

/* As nq_list_formatted. The output must have been checked. */
nq_status nq_list_records(const nq_request *request, const nq_options *options,
                          const nq_list_output *output, nq_error *error);

/* As nq_list. */
nq_status nq_list_columns(const nq_request *request, const nq_options *options,
                          nq_board_callback *on_board, void *context, nq_error *error);

#endif
