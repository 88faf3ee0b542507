/* Predicting a count and its time from samples. */
#ifndef NQUEENS_ESTIMATE_H
#define NQUEENS_ESTIMATE_H

#include "count.h"

/* An estimate needs this many samples for its intervals to hold. */
#define NQ_SOUND_SAMPLES 24

/* What an estimate rests on. The last two are not sound, and call for a longer budget. */
typedef enum nq_basis {
    NQ_BASIS_EXACT = 0, /* the whole job was counted */
    NQ_BASIS_SAMPLED = 1,
    NQ_BASIS_FEW_SAMPLES = 2,
    NQ_BASIS_FEW_SOLUTIONS = 3, /* too few of the samples held any */
} nq_basis;

/* A value and its 95% interval. What the samples cannot tell is NaN. */
typedef struct nq_figure {
    double value, low, high;
} nq_figure;

typedef struct nq_estimate_result {
    size_t struct_size;
    nq_figure solutions;
    nq_figure seconds;     /* wall time of nq_count with the same options */
    double core_seconds;   /* its CPU time */
    double cold_share;     /* of the time, the part measured without a warm-up, and so too high */
    uint64_t memory_bytes; /* that its workers may use */
    nq_total exact_solutions; /* with NQ_BASIS_EXACT */
    nq_check check;           /* of exact_solutions */
    nq_basis basis;
    nq_engine engine;
    nq_kernel kernel;
    int threads;
    uint64_t samples, units_sampled, units;
} nq_estimate_result;

#define NQ_ESTIMATE_RESULT_INIT NQ_INIT(nq_estimate_result)

/* Predicts what nq_count would give and take, from samples that `seed` chooses. A job that fits the
 * budget is counted instead. While it samples, progress is by time and leaves units_total at 0. */
NQ_API nq_status nq_estimate(const nq_request *request, const nq_options *options,
                             double budget_seconds, uint64_t seed, nq_estimate_result *result,
                             nq_error *error);

#endif
