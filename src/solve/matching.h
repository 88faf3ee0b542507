/* Reasons about a board by counting. If 20 rows share 19 columns there is no solution, and if they
 * share 20, no other row can use those. A search would try every order of the 20 rows. */
#ifndef NQ_SOLVE_MATCHING_H
#define NQ_SOLVE_MATCHING_H

#include "solve/lines.h"

/* Drops the squares that are in no matching of all rows with different columns. False if there is
 * no such matching, or none of the rows, or of the columns, with the diagonals of one direction.
 * The board then has no solution. */
bool nq_match_lines(nq_lines *lines);

#endif
