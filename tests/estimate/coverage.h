/* Draws samples for many seeds, and judges their intervals by a known truth. */
#ifndef NQ_TESTS_ESTIMATE_COVERAGE_H
#define NQ_TESTS_ESTIMATE_COVERAGE_H

#include <math.h>

#include "estimate/strata.h"
#include "support/testing.h"

enum { SEEDS = 400, MOST_SAMPLES = 100 };

/* A test's sums move it on by the time that their units are to take. */
static double simulated_now;

static inline double simulated_clock(void)
{
    return simulated_now;
}

static inline void draw(const nq_ring *ring, uint64_t seed, double width, size_t count,
                        nq_sample *samples)
{
    nq_stop_flag never = false;
    for (size_t i = 0; i < count; i++) {
        nq_u128 scratch = UINT64_MAX; /* no unit is warm */
        assert_int_equal(
            nq_ring_sample(ring, nq_strata_place(seed, i), width, &scratch, &never, &samples[i]),
            NQ_OK);
    }
    nq_strata_sort(samples, count);
}

static inline void check_coverage(const nq_ring *ring, double width, size_t count,
                                  nq_quantity quantity, double truth)
{
    double mean = 0, squared_error = 0, reach = 0;
    int covered = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        nq_sample samples[MOST_SAMPLES];
        draw(ring, seed, width, count, samples);
        nq_figure figure = nq_strata_figure(samples, count, quantity);
        covered += figure.low <= truth && truth <= figure.high;
        mean += figure.value / truth / SEEDS;
        squared_error += pow(figure.value / truth - 1, 2) / SEEDS;
        reach += (figure.high - figure.low) / 2 / truth / SEEDS;
    }
    double error = sqrt(squared_error);
    print_message("%s, %zu samples of %s: %.1f%% covered, error %.1f%%, interval +-%.1f%%\n",
                  ring->sum->definition, count, quantity == SAMPLE_VALUE ? "value" : "time",
                  100.0 * covered / SEEDS, 100 * error, 100 * reach);
    assert_true(covered >= 0.9 * SEEDS);
    assert_true(reach < 8 * error); /* a jump between strata widens intervals, but not this far */
    assert_true(fabs(mean - 1) < 4 * error / sqrt(SEEDS)); /* no bias */
}

#endif
