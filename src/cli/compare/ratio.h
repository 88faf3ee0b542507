/* How much faster one row is than another, and how sure that is. */
#ifndef NQ_CLI_COMPARE_RATIO_H
#define NQ_CLI_COMPARE_RATIO_H

#include "reports/runs.h"

/* Above 1 is faster. The interval is NAN if there are too few runs to give one. */
typedef struct speed_ratio {
    double value, low, high;
} speed_ratio;

/* In both, `risk` is the chance that the interval misses the true ratio. */

/* The ratio of the medians, with Welch's interval from the two spreads. */
speed_ratio ratio_of_rows(const timed_row *base, const timed_row *row, double risk);

/* From the logarithm of the ratio in each round: the Hodges-Lehmann estimate, with the exact
 * interval of Wilcoxon's signed-rank test. */
speed_ratio ratio_of_rounds(const double *log_ratios, int rounds, double risk);

#endif
