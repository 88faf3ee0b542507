/* The choices that change the join engine's speed and never its results. */
#ifndef NQ_JOIN_STRATEGY_H
#define NQ_JOIN_STRATEGY_H

#include <stdbool.h>

#include "join/kernel/kernels.h"

typedef struct nq_join_tuning {
    size_t budget_bytes; /* of a worker's memory */
    size_t level2_bytes;

    /* Large tables are filled through a compact chunk table, and in pairs where the symmetry
     * allows. Small ones are filled in place. */
    bool large_tables;

    /* Whether lists are made so that later tables can use them again. Otherwise they are fitted to
     * each table, which pays when filling takes far longer than listing. */
    bool reuses_lists;

    bool spot_checks;

    /* For checking the kernels on small boards. Unless it is 0, it seeds arbitrary choices. */
    uint64_t arbitrary_seed;
} nq_join_tuning;

nq_join_tuning nq_usual_tuning(int size, size_t level2_bytes);

/* How one table is filled. */
typedef struct nq_strategy {
    bool sieve; /* else the tally */
    int chunk_sets;
    /* The tally takes a suffix of five queens if the groups have at most this many lanes each. */
    int longest_group_for_five;
    uint64_t arbitrary_seed;
} nq_strategy;

enum { MAX_CHUNK_SETS = 1024 };

/* `rows` are those of the colour's queens. */
nq_strategy nq_choose_strategy(const nq_join_tuning *tuning, const nq_join_kernels *kernels,
                               int size, uint32_t rows);

/* Whether to match a branch's lanes now, or to place another queen of the prefix first. */
typedef struct nq_leaf_choice {
    bool is_leaf;
    int layers; /* 0 leaves them to the kernel */
} nq_leaf_choice;

nq_leaf_choice nq_choose_leaf(const nq_strategy *strategy, int suffix_queens,
                              const nq_lanes *lanes);

#endif
