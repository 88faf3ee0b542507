/* Carries records from workers to one reader, in the order of their tickets, in bounded memory.
 *
 * Each worker fills its own ring of chunks, and waits when the ring is full. Tickets are drawn in
 * order, so the oldest chunk of some ring is always the one that the reader needs next.
 */
#ifndef NQ_RUNTIME_RELAY_H
#define NQ_RUNTIME_RELAY_H

#include "nqueens.h"

typedef struct nq_chunk {
    char *records;
    size_t count, capacity;
    bool ends_ticket, ends_work;
    double share; /* of all the work */
} nq_chunk;

typedef struct nq_relay nq_relay;

size_t nq_relay_bytes_per_worker(void);

/* Returns NULL if memory is short. */
nq_relay *nq_relay_new(int workers, size_t record_bytes);
void nq_relay_free(nq_relay *relay);

/* Waits for the worker's next empty chunk. Returns NULL once the relay is closed. */
nq_chunk *nq_relay_acquire(nq_relay *relay, int worker);

/* Gives the next place in the order to a worker that holds an empty chunk. */
void nq_relay_draw_ticket(nq_relay *relay, int worker);

void nq_relay_send(nq_relay *relay, int worker);

/* Waits briefly for the next chunk in the order. Returns NULL if it has not come. */
const nq_chunk *nq_relay_receive(nq_relay *relay);

/* Hands the received chunk back to its worker. */
void nq_relay_release(nq_relay *relay);

/* Turns away the workers that wait, now or later. */
void nq_relay_close(nq_relay *relay);

#endif
