/* Short text that is safe to show, whatever a report held. */
#ifndef NQ_CLI_REPORTS_LABEL_H
#define NQ_CLI_REPORTS_LABEL_H

#include <stdbool.h>
#include <string.h>

/* Starts zeroed. It is always valid UTF-8 without control characters, which become '?'. What does
 * not fit is cut off. */
typedef struct label {
    char text[160];
} label;

__attribute__((format(printf, 1, 2))) label label_of(const char *format, ...);

/* Three significant digits, or all those before the point. A time gets "ms" or "s". */
label label_of_figure(double value);
label label_of_seconds(double seconds);

/* Adds an item to a list that is separated by commas. An empty item adds nothing. */
void label_add(label *list, label item);

/* In characters. */
int label_width(const label *self);

/* Ends it with "..." if it is any wider. */
label label_clipped(label self, int width);

static inline bool same_label(const label *a, const label *b)
{
    return strcmp(a->text, b->text) == 0;
}

#endif
