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
    nq_total skip; /* the listing starts after this many boards */
} nq_list_output;

#define NQ_LIST_OUTPUT_INIT NQ_INIT(nq_list_output)

/* As nq_list, but the workers also format the boards. */
NQ_API nq_status nq_list_formatted(const nq_request *request, const nq_options *options,
                                   const nq_list_output *output, nq_error *error);

/* A listing that the caller pulls boards from, in the order of nq_list. Its workers run a little
 * ahead of the caller, and then wait. Any thread may use it, but only one at a time. */
typedef struct nq_iterator nq_iterator;

/* The first board is the one after `skip` others. They are counted during this call, which can take
 * long; it reports its own progress, and can be cancelled. The request and the options are copied,
 * but the cancel flag and the progress context must outlive the iterator. `*iterator` is NULL after
 * a failure. */
NQ_API nq_status nq_iterator_open(const nq_request *request, const nq_options *options,
                                  nq_total skip, nq_iterator **iterator, nq_error *error);

/* Waits for the next boards, and writes up to `capacity` of them to `columns`, each as the `size`
 * columns of its queens. It does not wait for the buffer to fill: `*count` is from 1 to `capacity`
 * while boards remain, and 0 after the last one or a failure. Progress is reported and the cancel
 * flag is heeded during this call. */
NQ_API nq_status nq_iterator_next(nq_iterator *iterator, uint8_t *columns, size_t capacity,
                                  size_t *count, nq_error *error);

/* Stops the workers, at any point of the listing. Takes NULL too. */
NQ_API void nq_iterator_close(nq_iterator *iterator);

#endif
