/* What bipartite matching can tell about a problem, without a search. */
#ifndef NQ_COVER_MATCHING_H
#define NQ_COVER_MATCHING_H

#include "board/problem.h"

/* Closes squares that are in no solution, and keeps every solution. Returns false if it shows that
 * there is none. Takes some microseconds. Checkpoints of the cover engine depend on the result. */
bool nq_tighten(nq_problem *problem);

#endif
