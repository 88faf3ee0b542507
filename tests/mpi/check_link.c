/* For two ranks. Rank 1 receives nothing until rank 0 has sent its messages, and overwritten and
 * freed them. Long ones are too large for MPI to send before the receiver is ready. */
#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "mpi/link.h"
#include "output/messages.h"

enum { MESSAGES = 6, LONG_BYTES = 4 << 20 };

static size_t size_of_message(int number)
{
    return number % 2 ? 1 : LONG_BYTES;
}

static void *await_message(mpi_link *link, size_t *size)
{
    int rank;
    void *message;
    while (!(message = link_receive(link, &rank, size)))
        usleep(1000);
    return message;
}

static void send_all(mpi_link *data, mpi_link *cues)
{
    size_t size;
    for (int number = 0; number < MESSAGES; number++) {
        size = size_of_message(number);
        char *message = memset(allocated(malloc(size)), number, size);
        link_send(data, 1, message, size);
        memset(message, -1, size);
        free(message);
    }
    link_send(cues, 1, "", 1);
    while (data->sends) {
        link_advance(data);
        usleep(1000);
    }
}

static int count_intact(mpi_link *data, mpi_link *cues)
{
    size_t size;
    free(await_message(cues, &size));
    int intact = 0;
    for (int number = 0; number < MESSAGES; number++) {
        char *message = await_message(data, &size);
        bool same = size == size_of_message(number);
        for (size_t i = 0; i < size; i++)
            same &= message[i] == number;
        intact += same;
        free(message);
    }
    return intact;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    static mpi_link data = {.tag = 0}, cues = {.tag = 1};
    if (rank == 0)
        send_all(&data, &cues);
    else
        printf("%d of %d intact\n", count_intact(&data, &cues), MESSAGES);
    link_advance(&cues);
    MPI_Finalize();
    return 0;
}
