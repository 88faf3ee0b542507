/* Prints the first three solutions for eight queens, as the column of each row's queen. */
#include <nqueens.h>
#include <stdio.h>
#include <stdlib.h>

static bool print_board(const uint8_t *columns, int size, void *context)
{
    int *wanted = context;
    for (int row = 0; row < size; row++)
        printf("%d%c", columns[row], row + 1 < size ? ' ' : '\n');
    return --*wanted > 0;
}

int main(void)
{
    nq_request request = NQ_REQUEST_INIT;
    request.size = 8;
    nq_error error;
    int wanted = 3;
    if (nq_list(&request, NULL, print_board, &wanted, &error) != NQ_OK) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
