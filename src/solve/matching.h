/* Refutes boards by counting, such as one where 20 rows share 19 columns. A search would try every
 * order of those rows. */
#ifndef NQ_SOLVE_MATCHING_H
#define NQ_SOLVE_MATCHING_H

#include "solve/lines.h"

/* Whether the rows can be given different columns, and the rows and the columns each different
 * diagonals of either direction. If not, the board has no solution. */
bool nq_lines_can_be_matched(const nq_lines *lines);

#endif
