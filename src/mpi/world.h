/* The ranks of the MPI job, from its start to its end. Rank 0 gives the others their orders.
 *
 * Two things shape the end. A launcher kills every rank as soon as one exits, so none leaves before
 * rank 0 has saved. And MPI_Finalize waits for every rank, so it follows a roll call. */
#ifndef NQ_MPI_WORLD_H
#define NQ_MPI_WORLD_H

#include "nqueens.h"
#include "output/exit_status.h"

/* Starts MPI, or ends the program. Gives this process's cluster, whose silence_seconds rank 0 may
 * change. */
nq_cluster *join_world(int *argc, char ***argv);

/* This rank's number among those on its machine, and how many those are. */
void find_neighbours(int *local_rank, int *local_ranks);

/* On rank 0: has the others serve one count. Ranks that the last count left silent stay out. */
void order_count(const nq_options *options);

/* On the other ranks: waits for the next count. False when it is time for MPI_Finalize, which it
 * has called; any other end of the job ends this process. */
bool await_count(nq_options *options);

/* On rank 0: ends the job. It returns only if all ranks answer and no signal was caught. */
void leave_world(exit_status status);

/* On any rank: ends the job without waiting for anyone. */
void abandon_world(exit_status status) __attribute__((noreturn));

#endif
