/* Only calls that return at once are used, because MPI's blocking calls spin on a core. MPI's own
 * errors end the job, as is its default. */
#include "link.h"

#include <mpi.h>
#include <stdlib.h>
#include <unistd.h>

#include "output/messages.h"

enum { TAG = 0, POLL_MICROSECONDS = 2000, POLLS_AFTER_CANCEL = 1000 };

static bool send_message(int rank, const void *message, size_t size, void *cancel)
{
    MPI_Request request;
    MPI_Isend(message, (int)size, MPI_BYTE, rank, TAG, MPI_COMM_WORLD, &request);
    for (int polls = 0; polls < POLLS_AFTER_CANCEL; polls += nq_cancel_requested(cancel)) {
        int sent;
        MPI_Test(&request, &sent, MPI_STATUS_IGNORE);
        if (sent)
            return true;
        usleep(POLL_MICROSECONDS);
    }
    return false;
}

static void *receive_message(int *rank, size_t *size, void *cancel __attribute__((unused)))
{
    /* Open MPI looks for a match before it takes in what has arrived, so one probe may miss. */
    MPI_Status status;
    int arrived = false, count;
    for (int probe = 0; probe < 2 && !arrived; probe++)
        MPI_Iprobe(MPI_ANY_SOURCE, TAG, MPI_COMM_WORLD, &arrived, &status);
    if (!arrived)
        return NULL;
    MPI_Get_count(&status, MPI_BYTE, &count);
    void *message = allocated(malloc((size_t)count));
    MPI_Recv(message, count, MPI_BYTE, status.MPI_SOURCE, TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    *rank = status.MPI_SOURCE;
    *size = (size_t)count;
    return message;
}

nq_cluster open_link(const nq_cancel *cancel)
{
    nq_cluster link = {.struct_size = sizeof link,
                       .send = send_message,
                       .receive = receive_message,
                       .context = (void *)cancel};
    MPI_Comm_rank(MPI_COMM_WORLD, &link.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &link.ranks);
    return link;
}

void *await_message(const nq_cluster *link, size_t *size)
{
    int rank;
    void *message;
    while (!(message = receive_message(&rank, size, NULL)) && !nq_cancel_requested(link->context))
        usleep(POLL_MICROSECONDS);
    return message;
}
