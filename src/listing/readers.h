/* The three ways to read a listing: as records, through an iterator, and a board at a time. */
#ifndef NQ_LISTING_READERS_H
#define NQ_LISTING_READERS_H

#include "nqueens.h"

/* As nq_list_formatted. The output must have been checked. */
nq_status nq_list_records(const nq_request *request, const nq_options *options,
                          const nq_list_output *output, nq_error *error);

/* As nq_iterator_open and nq_iterator_next. */
nq_status nq_start_iterator(const nq_request *request, const nq_options *options, nq_total skip,
                            nq_iterator **iterator, nq_error *error);
nq_status nq_advance_iterator(nq_iterator *iterator, uint8_t *columns, size_t capacity,
                              size_t *count, nq_error *error);

/* As nq_list. */
nq_status nq_list_columns(const nq_request *request, const nq_options *options,
                          nq_board_callback *on_board, void *context, nq_error *error);

#endif
