#ifndef NQ_BASE_ARRAY_H
#define NQ_BASE_ARRAY_H

#include <stdlib.h>

/* The array, grown if need be to hold one more item. NULL leaves it as it was. */
static inline void *with_room(void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity)
        return items;
    size_t larger = 2 * count + 16;
    void *grown = realloc(items, larger * item_size);
    if (grown)
        *capacity = larger;
    return grown;
}

#endif
