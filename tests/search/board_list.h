/* Two lists of boards to compare: those expected, and those listed. */
#ifndef NQ_TESTS_SEARCH_BOARD_LIST_H
#define NQ_TESTS_SEARCH_BOARD_LIST_H

#include "board/symmetry.h"
#include "search/support.h"

enum { MAX_BOARDS = 80000 };

typedef struct board_list {
    int size;
    bool only_least;
    size_t count;
    uint8_t boards[MAX_BOARDS][NQ_MAX_SIZE];
} board_list;

static board_list expected, listed;

static inline void append(const uint8_t *columns, void *context)
{
    board_list *list = context;
    if (list->only_least && !nq_is_least_of_class(columns, list->size))
        return;
    assert_true(list->count < MAX_BOARDS);
    memcpy(list->boards[list->count++], columns, NQ_MAX_SIZE); /* the padding is compared too */
}

static inline board_list *emptied(board_list *list, int size, bool only_least)
{
    list->size = size;
    list->only_least = only_least;
    list->count = 0;
    return list;
}

static inline void expect_naive_boards(const nq_problem *problem)
{
    uint8_t columns[NQ_MAX_SIZE] = {0};
    naive_solve(problem, columns, 0, append, emptied(&expected, problem->size, false));
}

static inline void assert_lists_equal(void)
{
    assert_int_equal(listed.count, expected.count);
    assert_true(memcmp(listed.boards, expected.boards, listed.count * NQ_MAX_SIZE) == 0);
}

#endif
