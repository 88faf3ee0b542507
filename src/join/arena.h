/* Hands out a fixed piece of memory from the bottom up. */
#ifndef NQ_JOIN_ARENA_H
#define NQ_JOIN_ARENA_H

#include <stddef.h>

enum { CACHE_LINE = 64 };

/* A copy of an arena hands out the rest, and gives it all back when the copy goes. */
typedef struct nq_arena {
    char *memory;
    size_t capacity, used;
} nq_arena;

/* NULL if there is no room. `alignment` is a power of two, up to CACHE_LINE. */
static inline void *arena_take(nq_arena *arena, size_t bytes, size_t alignment)
{
    size_t start = (arena->used + alignment - 1) & ~(alignment - 1);
    if (start + bytes > arena->capacity)
        return NULL;
    arena->used = start + bytes;
    return arena->memory + start;
}

#endif
