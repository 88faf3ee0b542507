/* Reports how far a unit has come, from within nested loops that each know only their own share. */
#ifndef NQ_JOIN_PROGRESS_H
#define NQ_JOIN_PROGRESS_H

#include <stdatomic.h>

/* The share of a unit that some piece of work stands for. */
typedef struct nq_share {
    _Atomic float *progress; /* may be NULL */
    double start, length;
} nq_share;

/* Steps `first` to `end` - 1 of `count` equal steps. */
static inline nq_share share_of(nq_share whole, double first, double end, double count)
{
    return (nq_share){whole.progress, whole.start + whole.length * first / count,
                      whole.length * (end - first) / count};
}

/* Says that all before this share is done. */
static inline void report_start(nq_share share)
{
    if (share.progress)
        atomic_store_explicit(share.progress, (float)share.start, memory_order_relaxed);
}

#endif
