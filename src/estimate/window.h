/* One sample of a sum.
 *
 * Lay the units end to end, each as long as its estimated effort, and bend the line into a ring. A
 * sample counts the units under a window on that ring, and scales each by the part of it that the
 * window covers. At a uniformly random place that is unbiased for any width and however wrong the
 * efforts are; good efforts only lower the variance.
 *
 * A unit that is run cold pays for set-up which a real run shares between neighbours. So the first
 * half of the window is a warm-up, and only the second half is timed.
 *
 * A unit much longer than the window is not counted whole. One of its parts stands for its value,
 * and one of its rehearsals for its time. Both are chosen at random, which adds no bias.
 */
#ifndef NQ_ESTIMATE_WINDOW_H
#define NQ_ESTIMATE_WINDOW_H

#include "sum/sum.h"

enum { RING_MARKS = 4096 };

typedef struct nq_ring {
    const nq_sum *sum;
    double (*clock)(void); /* times the units, in seconds */
    double length;         /* the effort of all units */
    /* On average over the ring, with every unit cut as far as it goes. */
    double least_sample_effort;
    uint64_t batches_per_mark;
    size_t mark_count;
    double marks[RING_MARKS]; /* the effort before every batches_per_mark-th batch */
} nq_ring;

typedef enum nq_quantity {
    SAMPLE_VALUE,
    SAMPLE_SECONDS,
    SAMPLE_COLD_SECONDS, /* the part of the seconds that had too short a warm-up */
    QUANTITY_COUNT,
} nq_quantity;

typedef struct nq_sample {
    uint64_t place;                    /* where the window starts, in 2^-64 of the ring */
    double projection[QUANTITY_COUNT]; /* for the whole sum */
    uint64_t units;                    /* that were counted, whole or in part */
    double effort;                     /* of what was done, even if the sample was stopped */
} nq_sample;

/* The sum must have units. */
void nq_ring_make(nq_ring *ring, const nq_sum *sum, double (*clock)(void));

/* `width` is an effort above zero. Returns what counting a unit does. */
nq_status nq_ring_sample(const nq_ring *ring, uint64_t place, double width, void *scratch,
                         const nq_stop_flag *stop, nq_sample *sample);

#endif
