/* The ranks of a cluster as threads, so that the sanitizers see the protocol without MPI. */
#ifndef NQ_TESTS_THREADED_CLUSTER_H
#define NQ_TESTS_THREADED_CLUSTER_H

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "cluster/protocol.h"
#include "support/testing.h"

enum { RANKS = 3 };

typedef struct letter {
    struct letter *next;
    int sender;
    size_t size;
    void *message;
} letter;

typedef struct member {
    nq_cluster link;
    nq_options options;
    int counts_to_serve;
    nq_status status; /* of the last one */
    letter *inbox;
    int letters_posted; /* to it */
    pthread_t thread;
} member;

static pthread_mutex_t post_lock = PTHREAD_MUTEX_INITIALIZER;
static member members[RANKS];

/* Sees each letter on its way, under post_lock, and may change it. May be NULL. */
static void (*tamper)(int rank, letter *posted);

static inline bool post(int rank, const void *message, size_t size, void *context)
{
    letter *fresh = malloc(sizeof *fresh);
    void *copy = malloc(size);
    if (!fresh || !copy)
        abort();
    *fresh = (letter){NULL, ((member *)context)->link.rank, size, memcpy(copy, message, size)};
    pthread_mutex_lock(&post_lock);
    if (tamper)
        tamper(rank, fresh);
    members[rank].letters_posted++;
    letter **end = &members[rank].inbox;
    while (*end)
        end = &(*end)->next;
    *end = fresh;
    pthread_mutex_unlock(&post_lock);
    return true;
}

static inline void *collect(int *rank, size_t *size, void *context)
{
    member *self = context;
    pthread_mutex_lock(&post_lock);
    letter *first = self->inbox;
    self->inbox = first ? first->next : NULL;
    pthread_mutex_unlock(&post_lock);
    if (!first)
        return NULL;
    void *message = first->message;
    *rank = first->sender;
    *size = first->size;
    free(first);
    return message;
}

/* Rank r has r + 1 threads. */
static inline void form_cluster(void)
{
    for (int rank = 0; rank < RANKS; rank++)
        members[rank] = (member){.link = {.struct_size = sizeof(nq_cluster),
                                          .rank = rank,
                                          .ranks = RANKS,
                                          .send = post,
                                          .receive = collect,
                                          .context = &members[rank]},
                                 .options = {sizeof(nq_options), .threads = rank + 1},
                                 .counts_to_serve = 1};
}

static inline void *serve_counts(void *context)
{
    member *self = context;
    for (int i = 0; i < self->counts_to_serve; i++)
        self->status = nq_serve(&self->link, &self->options, NULL);
    return NULL;
}

static inline void start_serving(void)
{
    for (member *other = members + 1; other < members + RANKS; other++)
        assert_int_equal(pthread_create(&other->thread, NULL, serve_counts, other), 0);
}

static inline void await_serving_ranks(void)
{
    for (member *other = members + 1; other < members + RANKS; other++)
        pthread_join(other->thread, NULL);
}

/* Returns how many there were. */
static inline int discard_letters(int rank)
{
    int count = 0, sender;
    size_t size;
    for (void *message; (message = collect(&sender, &size, &members[rank])); count++)
        free(message);
    return count;
}

static inline nq_status coordinate(int size, double time_limit, nq_result *result, nq_error *error)
{
    nq_request request = {.struct_size = sizeof request, .size = size};
    nq_long_run run = {sizeof run, .time_limit = time_limit, .cluster = &members[0].link};
    *result = (nq_result)NQ_RESULT_INIT;
    return nq_count_long(&request, &members[0].options, &run, result, error);
}

#endif
