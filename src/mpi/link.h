/* Messages between the ranks of MPI_COMM_WORLD. No call waits for another rank, which may be frozen
 * or cut off. MPI's own errors end the job, as is its default. */
#ifndef NQ_MPI_LINK_H
#define NQ_MPI_LINK_H

#include <stddef.h>

/* Starts zeroed but for its tag. Links with different tags do not see each other's messages. */
typedef struct mpi_link {
    int tag;
    struct transfer *sends, *receives; /* unfinished ones, oldest first */
} mpi_link;

/* Sends a copy, so the caller may free the message at once. */
void link_send(mpi_link *link, int rank, const void *message, size_t size);

/* A whole message from malloc, or NULL if none is in. Each rank's messages come in order. */
void *link_receive(mpi_link *link, int *rank, size_t *size);

/* Lets sends go on, and frees the finished ones. Receiving does so too. */
void link_advance(mpi_link *link);

#endif
