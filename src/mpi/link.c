#include "link.h"

#include <mpi.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "output/messages.h"

/* The buffer belongs to MPI until the request is complete, which may be never. */
typedef struct transfer {
    struct transfer *next;
    MPI_Request request;
    int rank, size;
    void *buffer;
} transfer;

static transfer *append_transfer(transfer **list, int rank, int size)
{
    while (*list)
        list = &(*list)->next;
    *list = allocated(malloc(sizeof **list));
    **list = (transfer){.rank = rank, .size = size, .buffer = allocated(malloc((size_t)size))};
    return *list;
}

/* Returns the buffer. */
static void *remove_transfer(transfer **place)
{
    transfer *removed = *place;
    void *buffer = removed->buffer;
    *place = removed->next;
    free(removed);
    return buffer;
}

static bool is_complete(transfer *pending)
{
    int complete;
    MPI_Test(&pending->request, &complete, MPI_STATUS_IGNORE);
    return complete;
}

void link_advance(mpi_link *link)
{
    for (transfer **place = &link->sends; *place;)
        if (is_complete(*place))
            free(remove_transfer(place));
        else
            place = &(*place)->next;
}

void link_send(mpi_link *link, int rank, const void *message, size_t size)
{
    transfer *send = append_transfer(&link->sends, rank, (int)size);
    memcpy(send->buffer, message, size);
    MPI_Isend(send->buffer, send->size, MPI_BYTE, rank, link->tag, MPI_COMM_WORLD, &send->request);
}

/* A long message is announced before its bytes come, and its sender may freeze in between. */
static void start_receiving(mpi_link *link)
{
    /* Open MPI looks for a match before it takes in what has arrived, so one probe may miss. */
    MPI_Message announced;
    MPI_Status status;
    int arrived = false, size;
    for (int probe = 0; probe < 2 && !arrived; probe++)
        MPI_Improbe(MPI_ANY_SOURCE, link->tag, MPI_COMM_WORLD, &arrived, &announced, &status);
    if (!arrived)
        return;
    MPI_Get_count(&status, MPI_BYTE, &size);
    transfer *receive = append_transfer(&link->receives, status.MPI_SOURCE, size);
    MPI_Imrecv(receive->buffer, size, MPI_BYTE, &announced, &receive->request);
}

static bool is_first_of_its_rank(const transfer *list, const transfer *pending)
{
    while (list->rank != pending->rank)
        list = list->next;
    return list == pending;
}

void *link_receive(mpi_link *link, int *rank, size_t *size)
{
    link_advance(link);
    start_receiving(link);
    for (transfer **place = &link->receives; *place; place = &(*place)->next)
        if (is_first_of_its_rank(link->receives, *place) && is_complete(*place)) {
            *rank = (*place)->rank;
            *size = (size_t)(*place)->size;
            return remove_transfer(place);
        }
    return NULL;
}
