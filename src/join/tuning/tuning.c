/* The prefix join's values were measured with AVX2 and AVX-512, on units of each class from size 16
 * to 30. Near each of them the time changes by only a few percent. The star join's were measured
 * with AVX-512 alone. */
#include "join/tuning/tuning.h"

#include <stdlib.h>

#include "join/units/keys/grades.h"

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

static nq_prefix_tuning usual_prefix_tuning(int size)
{
    enum { LARGE_TABLES_FROM_SIZE = 22 };
    return (nq_prefix_tuning){
        .large_tables_from_size = LARGE_TABLES_FROM_SIZE,
        .fitted_lists_from_size = 24,
        .fitted_keep_mebibytes = 16,
        .parts_of_lane_cache = 8,
        .twins_from_queens = 10,
        .sieve_from_excess = {[false] = 5, [true] = 6},
        .live_rows = 640,
        .fewest_chunk_sets = 256,
        .long_chunks_from_excess = 5,
        .longest_group_for_four = 150,
        /* Even sizes fill large tables in pairs, which doubles what a deeper prefix saves. */
        .longest_group_for_five = size < LARGE_TABLES_FROM_SIZE ? 100
                                  : size % 2                    ? 40
                                                                : 8,
        .most_sieved_lanes_for_five = 1500,
        .tally_costs = {.cell = 25, .block = 500, .slicing = 1500},
        .fewest_sets_in_a_part = 16,
    };
}

nq_join_tuning nq_usual_tuning(int size, size_t level2_bytes)
{
    const int queued_states = size <= 20 ? 1 << 17 : size <= 24 ? 1 << 20 : 1 << 23;
    return (nq_join_tuning){
        .size = size,
        .budget_bytes = budget_mebibytes(size) << 20,
        .level2_bytes = level2_bytes,
        .prefix = usual_prefix_tuning(size),
        .star = {.batch_states = queued_states / 2 * 3,
                 .queued_states = queued_states,
                 .bucket_states = queued_states / 64,
                 .page_states = (size <= 20 ? 2048 : 8192) + 16,
                 .lookahead_from_excess = 6,
                 .products_per_spot_check = 1 << 24,
                 .parts_from_size = 22},
        .spot_checks_from_size = 24,
        /* Backtracking costs up to about 5,000 times as much for an entry as the kernels do. So
         * the checks take about 0.5% of the time. */
        .entries_per_spot_check = 1 << 20,
        .most_spot_checks = 4,
    };
}

/* Queens in neighbouring rows attack each other most. So a key whose rows are in few runs has fewer
 * placements than the frozen costs allow for, and such keys come first. */
static double effort_for_spread(int size, uint32_t key)
{
    const int runs = count_bits(key & ~rotate_bits(key, half_width(size, EVEN)));
    return 0.3 + 6.0 * runs / size;
}

/* The sieve has gained most on the frozen costs, and only on large boards. */
double nq_effort_per_cost(int size, uint32_t key)
{
    const int excess = abs(2 * white_queens(key, size) - size);
    if (size < 26)
        return 1;
    return effort_for_spread(size, key) * (excess <= 8 ? 0.55 : excess <= 12 ? 0.27 : 0.12);
}

/* It shows where each worker has only a few units, and decides how evenly they finish. Units with
 * turns need the most lists, and from size 26 on matching dwarfs them. */
double nq_listing_effort(int size)
{
    return size == 22 ? 8e6 : size == 24 ? 4e7 : 0;
}

double nq_star_effort_per_cost(int size, uint32_t key)
{
    return size < 14 ? 1 : effort_for_spread(size, key);
}

nq_forecast_efforts nq_usual_forecast_efforts(void)
{
    return (nq_forecast_efforts){
        .set_up = 1e6, .row_set = 750, .profile = 0.25, .placement = 3.5, .pair = 0.05};
}
