#include "base/total.h"

#include <string.h>

char *nq_total_text(nq_total total, char text[NQ_TOTAL_TEXT_SIZE])
{
    nq_u128 rest = total_to_u128(total);
    size_t start = NQ_TOTAL_TEXT_SIZE - 1;
    text[start] = '\0';
    do {
        text[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    return memmove(text, text + start, NQ_TOTAL_TEXT_SIZE - start);
}
