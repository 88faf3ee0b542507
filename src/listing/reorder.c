#include "listing/reorder.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

#include "platform/system.h"

enum {
    RING_CHUNKS = 16,
    WAKING_BACKLOG = 6, /* waking the reader for every chunk would cost a tenth of the time */
    CHUNK_BYTES = 1 << 19,
    RING_BYTES = RING_CHUNKS * CHUNK_BYTES,
    CACHE_LINE = 64,
    WAIT_NANOSECONDS = 10 * 1000 * 1000,
    SECOND = 1000 * 1000 * 1000,
};
_Static_assert(CHUNK_BYTES >= NQ_MAX_RECORD_BYTES, "a chunk holds at least one record");

typedef struct ring {
    _Alignas(CACHE_LINE) pthread_cond_t has_room;
    size_t sent, released;
    char *memory;
    nq_chunk chunks[RING_CHUNKS];
} ring;

struct nq_reorder_buffer {
    pthread_mutex_t lock;
    pthread_cond_t has_next;
    bool finishing, closed;
    size_t backlog; /* chunks sent and not yet released */
    int workers;
    size_t chunk_records;
    uint64_t drawn, served; /* tickets */
    ring **holders;         /* of the open tickets, which cannot outnumber the chunks */
    ring rings[];
};

static ring **holder_of(nq_reorder_buffer *relay, uint64_t ticket)
{
    return &relay->holders[ticket % ((uint64_t)relay->workers * RING_CHUNKS)];
}

size_t nq_reorder_bytes_per_worker(void)
{
    return RING_BYTES;
}

nq_reorder_buffer *nq_reorder_new(int workers, size_t record_bytes)
{
    nq_reorder_buffer *relay =
        aligned_alloc(CACHE_LINE, sizeof *relay + (size_t)workers * sizeof(ring));
    if (!relay)
        return NULL;
    *relay = (nq_reorder_buffer){.lock = PTHREAD_MUTEX_INITIALIZER,
                                 .workers = workers,
                                 .chunk_records = CHUNK_BYTES / record_bytes,
                                 .holders = calloc((size_t)workers * RING_CHUNKS, sizeof(ring *))};
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(&relay->has_next, &steady);
    pthread_condattr_destroy(&steady);

    bool complete = relay->holders;
    for (int i = 0; i < workers; i++) {
        relay->rings[i] =
            (ring){.has_room = PTHREAD_COND_INITIALIZER, .memory = nq_system_map(RING_BYTES, true)};
        complete = complete && relay->rings[i].memory;
    }
    if (complete)
        return relay;
    nq_reorder_free(relay);
    return NULL;
}

void nq_reorder_free(nq_reorder_buffer *relay)
{
    if (!relay)
        return;
    for (int i = 0; i < relay->workers; i++) {
        pthread_cond_destroy(&relay->rings[i].has_room);
        nq_system_unmap(relay->rings[i].memory, RING_BYTES);
    }
    pthread_cond_destroy(&relay->has_next);
    pthread_mutex_destroy(&relay->lock);
    free(relay->holders);
    free(relay);
}

nq_chunk *nq_reorder_acquire(nq_reorder_buffer *relay, int worker)
{
    ring *own = &relay->rings[worker];
    pthread_mutex_lock(&relay->lock);
    while (!relay->closed && own->sent - own->released == RING_CHUNKS)
        pthread_cond_wait(&own->has_room, &relay->lock);
    bool closed = relay->closed;
    pthread_mutex_unlock(&relay->lock);
    if (closed)
        return NULL;
    size_t slot = own->sent % RING_CHUNKS;
    own->chunks[slot] =
        (nq_chunk){.records = own->memory + slot * CHUNK_BYTES, .capacity = relay->chunk_records};
    return &own->chunks[slot];
}

void nq_reorder_take_number(nq_reorder_buffer *relay, int worker)
{
    pthread_mutex_lock(&relay->lock);
    *holder_of(relay, relay->drawn++) = &relay->rings[worker];
    pthread_mutex_unlock(&relay->lock);
}

/* Under the lock. */
static const nq_chunk *next_chunk(nq_reorder_buffer *relay)
{
    if (relay->served == relay->drawn)
        return NULL;
    const ring *holder = *holder_of(relay, relay->served);
    return holder->sent == holder->released ? NULL
                                            : &holder->chunks[holder->released % RING_CHUNKS];
}

void nq_reorder_send(nq_reorder_buffer *relay, int worker)
{
    pthread_mutex_lock(&relay->lock);
    ring *own = &relay->rings[worker];
    relay->finishing |= own->chunks[own->sent++ % RING_CHUNKS].ends_work;
    bool worth_waking = ++relay->backlog >= WAKING_BACKLOG || relay->finishing;
    bool awaited = worth_waking && next_chunk(relay);
    pthread_mutex_unlock(&relay->lock);
    if (awaited)
        pthread_cond_signal(&relay->has_next);
}

const nq_chunk *nq_reorder_receive(nq_reorder_buffer *relay)
{
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_nsec += WAIT_NANOSECONDS;
    deadline.tv_sec += deadline.tv_nsec / SECOND;
    deadline.tv_nsec %= SECOND;

    pthread_mutex_lock(&relay->lock);
    if (!next_chunk(relay))
        pthread_cond_timedwait(&relay->has_next, &relay->lock, &deadline);
    const nq_chunk *chunk = next_chunk(relay);
    pthread_mutex_unlock(&relay->lock);
    return chunk;
}

void nq_reorder_release(nq_reorder_buffer *relay)
{
    pthread_mutex_lock(&relay->lock);
    ring *holder = *holder_of(relay, relay->served);
    relay->backlog--;
    relay->served += holder->chunks[holder->released++ % RING_CHUNKS].ends_number;
    pthread_mutex_unlock(&relay->lock);
    pthread_cond_signal(&holder->has_room);
}

void nq_reorder_close(nq_reorder_buffer *relay)
{
    pthread_mutex_lock(&relay->lock);
    relay->closed = true;
    pthread_mutex_unlock(&relay->lock);
    for (int i = 0; i < relay->workers; i++)
        pthread_cond_signal(&relay->rings[i].has_room);
}
