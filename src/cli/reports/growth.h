/* Arrays that grow by one item at a time. */
#ifndef NQ_CLI_REPORTS_GROWTH_H
#define NQ_CLI_REPORTS_GROWTH_H

#include <stdlib.h>

#include "output/messages.h"

/* Makes room for one more item, by doubling the array whenever its count is a power of two. */
static inline void *with_one_more(void *array, int count, size_t item_bytes)
{
    bool full = !array || (count & (count - 1)) == 0;
    return full ? allocated(realloc(array, (count ? 2 * (size_t)count : 1) * item_bytes)) : array;
}

#endif
