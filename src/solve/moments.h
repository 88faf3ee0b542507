/* Refutes boards whose open diagonals lie too far to one side, or too far out or in.
 *
 * Measure a queen's row x and column y from the centre. Its diagonals are at x + y and x - y. All
 * solutions use the same rows and columns, so they agree on the sum of x + y, on that of x - y, and
 * on that of (x + y)^2 + (x - y)^2, which is 2x^2 + 2y^2. The queens' diagonals all differ, so
 * each sum must lie between what the lowest and the highest of the open diagonals would give.
 */
#ifndef NQ_SOLVE_MOMENTS_H
#define NQ_SOLVE_MOMENTS_H

#include "solve/lines.h"

/* False if a sum is out of reach. The lines must have been matched. */
bool nq_moments_are_reachable(const nq_lines *lines);

#endif
