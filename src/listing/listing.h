/* Ordered listing. Workers take branches in order, solve them and format their boards. The calling
 * thread only reads the finished records. */
#ifndef NQ_LISTING_LISTING_H
#define NQ_LISTING_LISTING_H

#include "nqueens.h"

typedef struct nq_listing nq_listing;

/* Starts the workers. The output must have been checked; its `write` plays no part. */
nq_status nq_listing_open(const nq_request *request, const nq_options *options,
                          const nq_list_output *output, nq_listing **listing, nq_error *error);

typedef struct nq_records {
    const char *first;
    size_t count;
} nq_records;

/* Waits for the next records, and lends up to `most` of them until the next call. There are none
 * after the last board or a failure. */
nq_status nq_listing_read(nq_listing *list, size_t most, nq_records *records, nq_error *error);

/* Stops the workers, at any point of the listing. */
void nq_listing_close(nq_listing *list);

#endif
