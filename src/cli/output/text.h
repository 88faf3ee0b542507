/* Text that is safe to show, whatever a report or a checkpoint held. */
#ifndef NQ_CLI_OUTPUT_TEXT_H
#define NQ_CLI_OUTPUT_TEXT_H

#include <jansson.h>
#include <stdbool.h>
#include <string.h>

/* The result is valid UTF-8 without control characters, which become '?', and is cut off at 1023
 * bytes. It lasts until the program ends, and equal texts share their memory. */
__attribute__((format(printf, 1, 2), returns_nonnull)) const char *text_of(const char *format, ...);

/* Three significant digits, or all those before the point. A time gets "ms" or "s". */
const char *figure_text(double value);
const char *seconds_text(double seconds);

/* With one decimal, such as "12.5%" for 0.125. */
const char *percent_text(double share);

/* A list with one more item, after a comma. An empty item adds nothing. */
const char *with_item(const char *list, const char *item);

/* In characters. */
int text_width(const char *text);

/* Ends it with "..." if it is any wider. */
const char *clipped(const char *text, int width);

/* Numbers keys from 0, in the order in which they first come. `keys` is a JSON object that serves
 * as the hash table, and starts empty. */
__attribute__((format(printf, 2, 3))) int ordinal_of(json_t *keys, const char *format, ...);

static inline bool same_text(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

#endif
