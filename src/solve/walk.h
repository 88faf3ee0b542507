/* A local search, which finds solutions of large boards fast but never proves that there is none.
 *
 * It keeps queens that do not attack each other. Each move fills an empty row or column, and evicts
 * the queens in the way. A line gains weight whenever it has to be filled, and a move evicts as
 * little weight as it can, so the gaps drift to where they are easy to close. A diagonal gains
 * weight whenever it is fought over, and moves shun it, which leaves it to those that need it.
 */
#ifndef NQ_SOLVE_WALK_H
#define NQ_SOLVE_WALK_H

#include "base/random.h"
#include "solve/lines.h"

typedef struct nq_walk nq_walk;

/* Starts with no queens. Every required line must have an open square. The weights halve after
 * `memory` moves for each such line. NULL if memory runs out. Release it with free. */
nq_walk *nq_walk_new(const nq_lines *lines, nq_random random, int memory);

/* Goes on until it has looked at about `effort` squares. True if every queen is then placed. */
bool nq_walk_advance(nq_walk *walk, int64_t effort);

/* Enters the queens of a finished walk into a solution. */
void nq_walk_record(const nq_walk *walk, int32_t *columns);

#endif
