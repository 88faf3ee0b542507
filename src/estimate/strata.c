#include "estimate/strata.h"

#include <math.h>
#include <stdlib.h>

#include "base/random.h"

/* The index's bits, lowest first, choose a path down the halves. Each fork is swapped at random. */
uint64_t nq_strata_place(uint64_t seed, uint64_t index)
{
    uint64_t place = 0, fork = seed;
    for (int depth = 0; depth < 64; depth++, index /= 2) {
        fork = random_bits(&(nq_random){fork});
        place = place << 1 | ((fork >> 63) ^ (index % 2));
        fork += index % 2;
    }
    return place;
}

static int by_place(const void *left, const void *right)
{
    uint64_t a = ((const nq_sample *)left)->place, b = ((const nq_sample *)right)->place;
    return (a > b) - (a < b);
}

void nq_strata_sort(nq_sample *samples, size_t count)
{
    qsort(samples, count, sizeof *samples, by_place);
}

/* A sample's stratum is what remains after halving until it stands alone. */
static double stratum_width(const nq_sample *samples, size_t count, size_t i)
{
    uint64_t before = i > 0 ? samples[i].place ^ samples[i - 1].place : UINT64_MAX;
    uint64_t after = i + 1 < count ? samples[i].place ^ samples[i + 1].place : UINT64_MAX;
    return ldexp(1, -1 - __builtin_clzll((before < after ? before : after) | 1));
}

/* The 97.5% point of Student's t, to within 4%. */
static double student_t(double freedom)
{
    return 1.96 + 2.4 / freedom + 2.8 / pow(freedom, 2) + 5.5 / pow(freedom, 4);
}

nq_figure nq_strata_figure(const nq_sample *samples, size_t count, nq_quantity quantity)
{
    /* One sample cannot show its stratum's variance, so its steps to both neighbours stand in. */
    double total_width = 0, total = 0, variance = 0;
    for (size_t i = 0; i < count; i++) {
        double width = stratum_width(samples, count, i), own = samples[i].projection[quantity];
        double back = own - samples[i > 0 ? i - 1 : count > 1].projection[quantity];
        double ahead = own - samples[i + 1 < count ? i + 1 : i - (i > 0)].projection[quantity];
        variance += width * width * (back * back + ahead * ahead) / 4;
        total_width += width;
        total += width * own;
    }
    double mean = count ? total / total_width : NAN;
    if (count < 2)
        return (nq_figure){mean, NAN, NAN};
    if (variance == 0)
        return (nq_figure){mean, mean, mean};

    /* Projections are skewed upwards, so the interval is symmetric in the logarithm. */
    double factor = exp(student_t((double)count - 1) * sqrt(variance) / total);
    return (nq_figure){mean, mean / factor, mean * factor};
}
