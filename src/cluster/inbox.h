/* The spans that a rank has been given and its workers have yet to claim. One is kept in hand, so
 * that a worker seldom waits for rank 0. */
#ifndef NQ_CLUSTER_INBOX_H
#define NQ_CLUSTER_INBOX_H

#include <pthread.h>

#include "schedule/queue.h"

typedef struct nq_inbox {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    nq_span spans[NQ_MAX_THREADS + 1];
    int count;
    int waiting;    /* workers */
    bool exhausted; /* no more spans are on their way */
} nq_inbox;

#define NQ_INBOX_INIT                                                                              \
    {                                                                                              \
        .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER                     \
    }

void nq_inbox_close(nq_inbox *inbox);

/* Waits for a span. False once the inbox is empty and exhausted. */
bool nq_inbox_claim(nq_inbox *inbox, nq_span *span);

/* Takes at most as many spans as were wanted. */
void nq_inbox_add(nq_inbox *inbox, const nq_span *spans, size_t count, bool exhausted);

uint32_t nq_inbox_wanted(nq_inbox *inbox);

bool nq_inbox_is_empty(nq_inbox *inbox);

#endif
