/* Derives the workload's node count and signature without the engine. */
#include "benchmark/subtrees.h"
#include "board/published.h"
#include "support/testing.h"

typedef struct counts {
    uint64_t nodes, solutions;
} counts;

/* A node is a board whose top rows hold a queen each, none attacking another. */
static void visit(counts *seen, uint32_t free_columns, uint32_t left, uint32_t right)
{
    seen->nodes++;
    seen->solutions += !free_columns;
    for (uint32_t open = free_columns & ~(left | right); open; open &= open - 1) {
        uint32_t queen = open & -open;
        visit(seen, free_columns ^ queen, (left | queen) >> 1, (right | queen) << 1);
    }
}

static void the_textbook_search_gives_the_nodes_and_the_signature(UNUSED_STATE)
{
    uint64_t nodes = 0, solutions = 0, signature = 0;
    for (int i = 0; i < SUBTREE_COUNT; i++) {
        nq_subtree subtree = nq_workload_subtree(i);
        uint32_t top = subtree.problem.open[0], second = subtree.problem.open[1];
        counts seen = {0};
        visit(&seen, first_bits(SUBTREES_SIZE) ^ top ^ second, top >> 2 | second >> 1,
              top << 2 | second << 1);
        nodes += seen.nodes;
        solutions += seen.solutions;
        signature += seen.solutions * subtree.key;
    }
    assert_int_equal(nq_published_check(SUBTREES_SIZE, NQ_KIND_ALL, solutions), NQ_CHECK_MATCH);
    assert_int_equal(nodes, nq_describe_workload()->nodes);
    assert_int_equal(signature, nq_describe_workload()->signature);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_textbook_search_gives_the_nodes_and_the_signature),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
