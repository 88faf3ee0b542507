/* The classic exercise, with the C signatures of LeetCode's problems 51 and 52.
 * The program prints every board: solve-n-queens [N] */
#include <nqueens.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int totalNQueens(int n);
char ***solveNQueens(int n, int *returnSize, int **returnColumnSizes);

/* The number of solutions, or -1 after a failure. Beyond n = 18 it would not fit an int. */
int totalNQueens(int n)
{
    nq_request request = NQ_REQUEST_INIT;
    request.size = n;
    nq_result result = NQ_RESULT_INIT;
    if (n > 18 || nq_count(&request, NULL, &result, NULL) != NQ_OK ||
        result.check == NQ_CHECK_MISMATCH)
        return -1;
    return (int)result.solutions.low;
}

typedef struct answer {
    char ***boards;
    int *row_counts;
    int count, capacity;
    bool failed;
} answer;

static void free_answer(const answer *found)
{
    for (int board = 0; board < found->count; board++) {
        for (int row = 0; row < found->row_counts[board]; row++)
            free(found->boards[board][row]);
        free(found->boards[board]);
    }
    free(found->boards);
    free(found->row_counts);
}

static bool append_board(answer *found, const uint8_t *columns, int size)
{
    char **rows = found->count < found->capacity ? calloc((size_t)size + 1, sizeof *rows) : NULL;
    if (!rows)
        return false;
    found->boards[found->count] = rows;
    found->row_counts[found->count++] = size;
    for (int row = 0; row < size; row++) {
        rows[row] = calloc((size_t)size + 1, 1);
        if (!rows[row])
            return false;
        memset(rows[row], '.', (size_t)size);
        rows[row][columns[row]] = 'Q';
    }
    return true;
}

static bool on_board(const uint8_t *columns, int size, void *context)
{
    answer *found = context;
    found->failed = !append_board(found, columns, size);
    return !found->failed;
}

/* Every solution, as n strings such as ".Q..". The caller frees each string, each board, the result
 * and *returnColumnSizes. A failure gives NULL. */
char ***solveNQueens(int n, int *returnSize, int **returnColumnSizes)
{
    *returnSize = 0;
    *returnColumnSizes = NULL;
    answer found = {.capacity = totalNQueens(n)};
    if (found.capacity < 0)
        return NULL;
    /* One more than is needed, because malloc(0) may give NULL. */
    found.boards = malloc(((size_t)found.capacity + 1) * sizeof *found.boards);
    found.row_counts = malloc(((size_t)found.capacity + 1) * sizeof *found.row_counts);

    nq_request request = NQ_REQUEST_INIT;
    request.size = n;
    if (!found.boards || !found.row_counts ||
        nq_list(&request, NULL, on_board, &found, NULL) != NQ_OK || found.failed) {
        free_answer(&found);
        return NULL;
    }
    *returnSize = found.count;
    *returnColumnSizes = found.row_counts;
    return found.boards;
}

int main(int argc, char **argv)
{
    char *end = NULL;
    long n = argc > 1 ? strtol(argv[1], &end, 10) : 4;
    if (n < 0 || n > 18 || (end && (end == argv[1] || *end))) {
        fputs("N must be from 0 to 18\n", stderr);
        return EXIT_FAILURE;
    }
    answer found = {0};
    found.boards = solveNQueens((int)n, &found.count, &found.row_counts);
    if (!found.boards) {
        fputs("the boards could not be listed\n", stderr);
        return EXIT_FAILURE;
    }
    for (int board = 0; board < found.count; board++) {
        if (board > 0)
            putchar('\n');
        for (int row = 0; row < found.row_counts[board]; row++)
            puts(found.boards[board][row]);
    }
    free_answer(&found);
    return EXIT_SUCCESS;
}
