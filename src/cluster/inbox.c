#include "cluster/inbox.h"

#include <string.h>

void nq_inbox_close(nq_inbox *inbox)
{
    pthread_cond_destroy(&inbox->changed);
    pthread_mutex_destroy(&inbox->lock);
}

bool nq_inbox_claim(nq_inbox *inbox, nq_span *span)
{
    pthread_mutex_lock(&inbox->lock);
    inbox->waiting++;
    while (!inbox->count && !inbox->exhausted)
        pthread_cond_wait(&inbox->changed, &inbox->lock);
    inbox->waiting--;
    bool claimed = inbox->count > 0;
    if (claimed) {
        *span = inbox->spans[0];
        memmove(inbox->spans, inbox->spans + 1, (size_t)--inbox->count * sizeof *span);
    }
    pthread_mutex_unlock(&inbox->lock);
    return claimed;
}

void nq_inbox_add(nq_inbox *inbox, const nq_span *spans, size_t count, bool exhausted)
{
    pthread_mutex_lock(&inbox->lock);
    for (size_t i = 0; i < count && inbox->count <= NQ_MAX_THREADS; i++)
        inbox->spans[inbox->count++] = spans[i];
    inbox->exhausted = exhausted;
    pthread_cond_broadcast(&inbox->changed);
    pthread_mutex_unlock(&inbox->lock);
}

uint32_t nq_inbox_wanted(nq_inbox *inbox)
{
    pthread_mutex_lock(&inbox->lock);
    int wanted = inbox->waiting + 1 - inbox->count;
    pthread_mutex_unlock(&inbox->lock);
    return wanted > 0 ? (uint32_t)wanted : 0;
}

bool nq_inbox_is_empty(nq_inbox *inbox)
{
    pthread_mutex_lock(&inbox->lock);
    bool empty = inbox->count == 0;
    pthread_mutex_unlock(&inbox->lock);
    return empty;
}
