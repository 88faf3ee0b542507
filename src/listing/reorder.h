/* Carries records from workers to one reader, in the order of their tickets, in bounded memory.
 *
 * Each worker fills its own ring of chunks, and waits when the ring is full. Tickets are drawn in
 * order, so the oldest chunk of some ring is always the one that the reader needs next.
 */
#ifndef NQ_LISTING_REORDER_H
#define NQ_LISTING_REORDER_H

#include "nqueens.h"

typedef struct nq_chunk {
    char *records;
    size_t count, capacity;
    bool ends_number, ends_work;
    double share; /* of all the work */
} nq_chunk;

typedef struct nq_reorder_buffer nq_reorder_buffer;

size_t nq_reorder_bytes_per_worker(void);

/* Returns NULL if memory is short. */
nq_reorder_buffer *nq_reorder_new(int workers, size_t record_bytes);
void nq_reorder_free(nq_reorder_buffer *relay);

/* Waits for the worker's next empty chunk. Returns NULL once the relay is closed. */
nq_chunk *nq_reorder_acquire(nq_reorder_buffer *relay, int worker);

/* Gives the next place in the order to a worker that holds an empty chunk. */
void nq_reorder_take_number(nq_reorder_buffer *relay, int worker);

void nq_reorder_send(nq_reorder_buffer *relay, int worker);

/* Waits briefly for the next chunk in the order. Returns NULL if it has not come. */
const nq_chunk *nq_reorder_receive(nq_reorder_buffer *relay);

/* Hands the received chunk back to its worker. */
void nq_reorder_release(nq_reorder_buffer *relay);

/* Turns away the workers that wait, now or later. */
void nq_reorder_close(nq_reorder_buffer *relay);

#endif
