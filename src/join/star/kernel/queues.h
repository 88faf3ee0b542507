/* Queues of parcels, on pages from one pool. A parcel is its length and its states.
 *
 *     rising     | 2 | s s | 0 | 3+ | s s s |      | 1 | s | 2 | s s |
 *     falling    |   | s s |   |  . | s s s |      |   | s |   | s s |
 *                                 '----------------^
 *
 * A length marked + says that the parcel goes on, at the place in the pool that the word below it
 * gives. The page that was read last is the next to be written, whichever queue had it. So most
 * writes find their memory in the cache.
 */
#ifndef NQ_JOIN_STAR_KERNEL_QUEUES_H
#define NQ_JOIN_STAR_KERNEL_QUEUES_H

#include "join/star/kernel/kernels.h"
#include "simd/vector.h"

#define PARCEL_GOES_ON (UINT32_C(1) << 31)

/* Places in the rising plane. */
typedef struct queue {
    uint32_t *head, *head_page;
    uint32_t *tail, *tail_page_end; /* the end leaves slack */
} queue;

typedef struct row_queues {
    queue of_row[MAX_OPEN_ROWS];
    ptrdiff_t to_falling; /* from a state's word in the rising plane */
    nq_states pool;
    uint32_t page_states;
    /* Places in the pool. A page starts with a length, so its first falling word is no state. In a
     * free page, that word links to the page freed before it. */
    uint32_t last_freed, first_unused;
} row_queues;

#define NO_PAGE UINT32_MAX

ALWAYS_INLINE nq_states queued_at(uint32_t *rising, ptrdiff_t to_falling, size_t count)
{
    return (nq_states){rising, rising + to_falling, count};
}

/* Moves the tail to the start of a page. False if none is left. */
ALWAYS_INLINE bool take_page(row_queues *queues, queue *self)
{
    uint32_t page = queues->last_freed;
    if (page != NO_PAGE) {
        queues->last_freed = queues->pool.falling[page];
    } else {
        page = queues->first_unused;
        if ((queues->first_unused += queues->page_states) > queues->pool.count)
            return false;
    }
    self->tail = queues->pool.rising + page;
    self->tail_page_end = self->tail + queues->page_states - STATE_SLACK;
    return true;
}

static inline bool open_queues(row_queues *queues, const nq_growth *growth)
{
    *queues = (row_queues){.to_falling = growth->pool.falling - growth->pool.rising,
                           .pool = growth->pool,
                           .page_states = growth->page_states,
                           .last_freed = NO_PAGE};
    for (queue *each = queues->of_row; each < queues->of_row + MAX_OPEN_ROWS; each++) {
        if (!take_page(queues, each))
            return false;
        each->head = each->head_page = each->tail;
    }
    return true;
}

/* Carries the last parcel over to a new page. Returns the place of its length there, or NULL. */
ALWAYS_INLINE uint32_t *carry_over(row_queues *queues, queue *self, uint32_t *length,
                                   uint32_t so_far)
{
    if (!take_page(queues, self))
        return NULL;
    *length = so_far | PARCEL_GOES_ON;
    length[queues->to_falling] = (uint32_t)(self->tail - queues->pool.rising);
    return self->tail;
}

/* Frees the head's page, and moves to where its parcel goes on. The freed states can be read until
 * the next push. */
ALWAYS_INLINE void follow_parcel(row_queues *queues, queue *self)
{
    uint32_t *const next_page = queues->pool.rising + self->head[queues->to_falling];
    self->head_page[queues->to_falling] = queues->last_freed;
    queues->last_freed = (uint32_t)(self->head_page - queues->pool.rising);
    self->head = self->head_page = next_page;
}

/* A drained queue starts its page again, since that memory is still cached. */
ALWAYS_INLINE void move_head(queue *self, uint32_t *head)
{
    const ptrdiff_t rewind = (head - self->head_page) & -(ptrdiff_t)(head == self->tail);
    self->head = head - rewind;
    self->tail -= rewind;
}

#endif
