/* The numbers that are worth tuning for the join's speed. None changes a result. tuning.c gives
 * their values, and bench/tuning.c measures them again. A colour's excess is how many more queens
 * it has than the other. */
#ifndef NQ_JOIN_TUNING_TUNING_H
#define NQ_JOIN_TUNING_TUNING_H

#include "join/geometry/halves.h"

enum { MAX_CHUNK_SETS = 1024 };

/* What the tally weighs to choose a leaf's layers, in instructions. */
typedef struct nq_tally_costs {
    int cell, block, slicing;
} nq_tally_costs;

typedef struct nq_prefix_tuning {
    /* From this size on, tables are filled through a compact chunk table, and in pairs where the
     * symmetry allows. Smaller ones are filled in place. */
    int large_tables_from_size;
    /* From this size on, filling takes far longer than listing, so lists are fitted to each table.
     * Below it they are made so that later tables can use them again. */
    int fitted_lists_from_size;
    /* Keeping more of the fitted lists would only spread the memory traffic over more pages. */
    int fitted_keep_mebibytes;
    /* A list of lanes is not kept if it would fill more than one such part of the cache: it takes
     * far longer to use than to make, and would only push the others out. */
    int parts_of_lane_cache;
    /* Copying an entry is cheaper than matching it from this many queens on. */
    int twins_from_queens;

    /* The greater the excess, the rarer the matches. Below about one match a step the sieve is
     * faster than the tally. By whether the kernels count bits in one instruction. */
    int sieve_from_excess[2];
    /* The prefixes that end in one row of the board reach about this many rows of the chunk table,
     * and those should stay in the second-level cache. */
    int live_rows, fewest_chunk_sets;
    /* Rare matches seldom write to the table, so their chunks need not fit the cache. */
    int long_chunks_from_excess;

    /* The most lanes that a walk matches with a suffix of so many queens. Another queen leaves
     * about a third of the lanes and a tenth of the probes to each of about ten prefixes. That pays
     * until moving the lanes costs more than the steps saved, which for the tally is when the
     * groups get too short to fill their slots. */
    int longest_group_for_four, longest_group_for_five, most_sieved_lanes_for_five;
    nq_tally_costs tally_costs;

    /* Each part of a unit lists the probes afresh, which takes as long as matching so many sets. */
    int fewest_sets_in_a_part;
} nq_prefix_tuning;

typedef struct nq_star_tuning {
    /* A batch of lanes should make about this many states. More fill the buckets better, and fewer
     * keep the queues in the caches. */
    int batch_states;
    /* The room in all the queues, and in one bucket. If a batch needs more, its table is started
     * again with smaller batches. */
    int queued_states, bucket_states;
    int page_states; /* an odd number of cache lines, so that pages spread over the cache */
    /* From this excess on, so many states lead nowhere that it pays to look for them. */
    int lookahead_from_excess;
    int products_per_spot_check;
    int parts_from_size; /* smaller boards have units that are too brief to split */
} nq_star_tuning;

typedef struct nq_join_tuning {
    int size;
    size_t budget_bytes; /* of a worker's memory */
    size_t level2_bytes;
    nq_prefix_tuning prefix;
    nq_star_tuning star;

    int spot_checks_from_size;
    int entries_per_spot_check, most_spot_checks; /* of a colour, in one unit */

    /* For checking the kernels on small boards. Unless it is 0, it seeds arbitrary choices. */
    uint64_t arbitrary_seed;
} nq_join_tuning;

nq_join_tuning nq_usual_tuning(int size, size_t level2_bytes);

static inline bool has_large_tables(const nq_join_tuning *tuning)
{
    return tuning->size >= tuning->prefix.large_tables_from_size;
}

static inline bool reuses_lists(const nq_join_tuning *tuning)
{
    return tuning->size < tuning->prefix.fitted_lists_from_size;
}

/* The time of an empty board's unit with this key, over its frozen cost: for join/1, and for
 * join/2. */
double nq_effort_per_cost(int size, uint32_t key);
double nq_star_effort_per_cost(int size, uint32_t key);

/* What a unit of join/1 adds to that for its lists, which the frozen costs leave out. */
double nq_listing_effort(int size);

/* What the forecast of a constrained board charges for each kind of work, in nanoseconds. They are
 * fitted to the boards of bench/families.c. */
typedef struct nq_forecast_efforts {
    double set_up, row_set, profile, placement, pair;
} nq_forecast_efforts;

nq_forecast_efforts nq_usual_forecast_efforts(void);

#endif
