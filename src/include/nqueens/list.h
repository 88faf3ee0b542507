/* Listing solutions in order. */
#ifndef NQUEENS_LIST_H
#define NQUEENS_LIST_H

#include "count.h"

/* `columns` holds each row's queen, until the callback returns. Return false to stop. */
typedef bool nq_board_callback(const uint8_t *columns, int size, void *context);

/* Passes each solution to the callback, on the calling thread, in lexicographic order. A listing
 * that the callback stops gives NQ_OK. The request's engine plays no part, and progress leaves
 * units_total at 0. */
NQ_API nq_status nq_list(const nq_request *request, const nq_options *options,
                         nq_board_callback *on_board, void *context, nq_error *error);

#define NQ_MAX_RECORD_BYTES 65536

typedef struct nq_list_output {
    size_t struct_size;
    size_t record_bytes; /* of every board, from 1 to NQ_MAX_RECORD_BYTES */
    /* Fills one record. Runs on many threads at once, in no order. */
    void (*format)(const uint8_t *columns, int size, char *record, void *context);
    /* Takes the next records, on the calling thread. Return false to stop. */
    bool (*write)(const char *records, size_t count, void *context);
    void *context;
} nq_list_output;

#define NQ_LIST_OUTPUT_INIT NQ_INIT(nq_list_output)

/* As nq_list, but the workers also format the boards. */
NQ_API nq_status nq_list_formatted(const nq_request *request, const nq_options *options,
                                   const nq_list_output *output, nq_error *error);

#endif
