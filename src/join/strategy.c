/* The constants here were measured with AVX2 and AVX-512, on single tables of each class from size
 * 16 to 30. Near each of them the time changes by only a few percent. */
#include "join/strategy.h"

#include "base/random.h"

enum { LARGE_TABLES_FROM_SIZE = 22, FITTED_LISTS_FROM_SIZE = 24, SPOT_CHECKS_FROM_SIZE = 24 };

/* Tables and lists together. With the rest of the program, a thread stays within the bounds of
 * docs/performance.md. */
static size_t budget_mebibytes(int size)
{
    return size <= 14   ? 4
           : size <= 18 ? 16
           : size <= 20 ? 48
           : size <= 24 ? 88
           : size <= 28 ? 496
           : size <= 30 ? 744
                        : 1984;
}

nq_join_tuning nq_usual_tuning(int size, size_t level2_bytes)
{
    return (nq_join_tuning){.budget_bytes = budget_mebibytes(size) << 20,
                            .level2_bytes = level2_bytes,
                            .large_tables = size >= LARGE_TABLES_FROM_SIZE,
                            .reuses_lists = size < FITTED_LISTS_FROM_SIZE,
                            .spot_checks = size >= SPOT_CHECKS_FROM_SIZE};
}

/* The prefixes that end in one row of the board reach about this many rows of the chunk table, and
 * those should stay in the second-level cache. */
static int chunk_sets_for_cache(size_t level2_bytes)
{
    enum { LIVE_ROWS = 640, FEWEST_SETS = 256 };
    size_t sets = level2_bytes / LIVE_ROWS / sizeof(uint16_t);
    return sets < FEWEST_SETS ? FEWEST_SETS : sets > MAX_CHUNK_SETS ? MAX_CHUNK_SETS : (int)sets;
}

/* A colour's excess is how many more queens it has than the other. The greater it is, the rarer the
 * matches, and below about one match a step the sieve is faster than the tally. */
static int least_excess_for_sieve(const nq_join_kernels *kernels)
{
    return kernels->counts_bits_fast ? 6 : 5;
}

/* Even sizes fill large tables in pairs, which doubles what a deeper prefix saves. */
static int longest_group_for_five(const nq_join_tuning *tuning, int size)
{
    return !tuning->large_tables ? 100 : size % 2 ? 40 : 8;
}

nq_strategy nq_choose_strategy(const nq_join_tuning *tuning, const nq_join_kernels *kernels,
                               int size, uint32_t rows)
{
    if (tuning->arbitrary_seed) {
        uint64_t random = scrambled(tuning->arbitrary_seed + rows);
        return (nq_strategy){
            .sieve = random % 2, .chunk_sets = 8 << random / 2 % 6, .arbitrary_seed = random | 1};
    }
    /* Rare matches seldom write to the table, so their chunks need not fit the cache. */
    enum { LEAST_EXCESS_FOR_LONG_CHUNKS = 5 };
    const int excess = 2 * count_bits(rows) - size;
    return (nq_strategy){.sieve = excess >= least_excess_for_sieve(kernels),
                         .chunk_sets = excess >= LEAST_EXCESS_FOR_LONG_CHUNKS
                                           ? MAX_CHUNK_SETS
                                           : chunk_sets_for_cache(tuning->level2_bytes),
                         .longest_group_for_five = longest_group_for_five(tuning, size)};
}

static nq_leaf_choice choose_arbitrarily(uint64_t seed, int suffix_queens, const nq_lanes *lanes)
{
    uint64_t random = scrambled(seed + lanes->count);
    return (nq_leaf_choice){.is_leaf = suffix_queens <= 2 || random % 4 != 0,
                            .layers = (int)(random / 4 % (MAX_LAYERS + 1))};
}

/* Another queen leaves about a third of the lanes and a tenth of the probes to each of about ten
 * branches. That pays until moving the lanes costs more than the steps saved, which for the tally
 * is when the groups get too short to fill their slots. */
nq_leaf_choice nq_choose_leaf(const nq_strategy *strategy, int suffix_queens, const nq_lanes *lanes)
{
    enum { LONGEST_GROUP_FOR_FOUR = 150, MOST_SIEVED_LANES_FOR_FIVE = 1500 };
    if (suffix_queens > MAX_SUFFIX)
        return (nq_leaf_choice){.is_leaf = false};
    if (strategy->arbitrary_seed)
        return choose_arbitrarily(strategy->arbitrary_seed, suffix_queens, lanes);

    size_t groups = (size_t)lanes->group_count, most_lanes = SIZE_MAX;
    if (suffix_queens == 5)
        most_lanes = strategy->sieve ? MOST_SIEVED_LANES_FOR_FIVE
                                     : groups * (size_t)strategy->longest_group_for_five;
    if (suffix_queens == 4 && !strategy->sieve)
        most_lanes = groups * LONGEST_GROUP_FOR_FOUR;
    return (nq_leaf_choice){.is_leaf = lanes->count <= most_lanes};
}
