/* The range of a chart's axis, and its ticks. */
#ifndef NQ_CLI_PLOT_SCALE_H
#define NQ_CLI_PLOT_SCALE_H

#include "output/text.h"

typedef enum scale_kind {
    SCALE_FROM_ZERO,
    SCALE_WHOLE_NUMBERS,
    SCALE_DOUBLING, /* logarithmic, with ticks at powers of two */
    SCALE_DECADES,  /* logarithmic, with ticks at powers of ten */
    SCALE_DATES,    /* seconds since 1970 */
} scale_kind;

typedef struct axis_scale {
    scale_kind kind;
    bool is_seconds;
    double low, high; /* set by scale_cover */
} axis_scale;

/* Chooses a range that holds these values with a little room. */
void scale_cover(axis_scale *scale, double least, double most);

/* From 0 at the axis's start to 1 at its end. */
double scale_share(const axis_scale *scale, double value);

enum { MAX_TICKS = 16 };

/* Returns their number. */
int scale_ticks(const axis_scale *scale, double ticks[MAX_TICKS]);

/* A tick or a value, as people read it. */
const char *scale_text(const axis_scale *scale, double value);

#endif
