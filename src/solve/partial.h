/* A partial solution, as the tree search changes it and takes the changes back.
 *
 * After each change, every required line with one open square gets its queen. A line with none is a
 * dead end, and gains weight. The next line to fill is the one with few squares and much weight:
 * the dom/wdeg rule of Boussemart, Hemery, Lecoutre and Sais.
 */
#ifndef NQ_SOLVE_PARTIAL_H
#define NQ_SOLVE_PARTIAL_H

#include "solve/lines.h"

typedef struct nq_partial nq_partial;

/* Every required line must have an open square. NULL if memory runs out. */
nq_partial *nq_partial_new(const nq_lines *lines);
void nq_partial_free(nq_partial *partial);
size_t nq_partial_bytes(const nq_lines *lines);

/* These three give false at a dead end, from where only a restore or a reset leads on. */

/* Starts afresh, with a positive weight for each required line. */
bool nq_partial_reset(nq_partial *partial, const uint32_t *weights);
bool nq_partial_place(nq_partial *partial, int square);
bool nq_partial_exclude(nq_partial *partial, int square);

/* Saves stack up, and a queen must be placed between two of them. A restore undoes all since the
 * last save, and drops that save. */
void nq_partial_save(nq_partial *partial);
void nq_partial_restore(nq_partial *partial);

/* The square to try next, and how many its line has open. NQ_NO_SQUARE if the board is solved. */
int nq_partial_choose(nq_partial *partial, int *choices);

/* Roughly the squares looked at since the reset. */
int64_t nq_partial_effort(const nq_partial *partial);

/* Adds to `gains` the weight that each required line has gained since the reset. */
void nq_partial_add_gains(const nq_partial *partial, uint32_t *gains);

/* Enters the queens into a solution. */
void nq_partial_record(const nq_partial *partial, int32_t *columns);

#endif
