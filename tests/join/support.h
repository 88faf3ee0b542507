/* What the tests of the join engine share: tunings, and counting units on one thread. */
#ifndef NQ_TESTS_JOIN_SUPPORT_H
#define NQ_TESTS_JOIN_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/random.h"
#include "board/published.h"
#include "emulation/kernels.h"
#include "join/geometry/plain.h"
#include "join/join.h"
#include "join/turns/turns.h"

static const nq_stop_flag never = false;

DEFINE_KERNELS_TO_TEST(nq_join_kernels, kernels_to_test)

static inline const nq_join_kernels *best_kernels(void)
{
    return nq_join_kernels_for(nq_isa_best());
}

static inline nq_join_tuning usual_tuning(int size)
{
    return nq_usual_tuning(size, 512 << 10);
}

/* Each seed takes other paths: the tally or the sieve, and any depth, layers and chunks. Those that
 * are odd go the way of large tables, with pairs, either quarter laned, and a chunk table. */
static inline nq_join_tuning arbitrary_tuning(int size, uint64_t seed)
{
    nq_join_tuning tuning = usual_tuning(size);
    const bool large_tables = seed % 2, reuses = !large_tables || scrambled(seed) % 3 == 0;
    tuning.prefix.large_tables_from_size = tuning.star.parts_from_size = size + !large_tables;
    tuning.prefix.fitted_lists_from_size = size + reuses;
    tuning.arbitrary_seed = scrambled(seed);
    tuning.spot_checks_from_size = 0;
    if (size > 20) /* such boards have few open squares here */
        tuning.budget_bytes = usual_tuning(24).budget_bytes;
    return tuning;
}

static inline uint32_t next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 32);
}

typedef struct counter {
    nq_sum *sum;
    char *memory;
} counter;

static inline counter open_counter(const nq_problem *problem, const nq_join_kernels *kernels,
                                   nq_join_tuning tuning)
{
    counter c = {0};
    assert_int_equal(nq_turns_open(problem, kernels, tuning, &c.sum), NQ_OK);
    c.memory = calloc(c.sum->scratch_bytes + 64, 1);
    assert_non_null(c.memory);
    return c;
}

static inline void close_counter(counter c)
{
    free(c.memory);
    c.sum->methods->close(c.sum);
}

static inline nq_status try_part(counter c, nq_assignment assignment, nq_u128 *value)
{
    return c.sum->methods->count_unit(c.sum, c.memory + -(uintptr_t)c.memory % 64, &assignment,
                                      value);
}

static inline nq_status try_unit(counter c, uint64_t unit, const nq_stop_flag *stop, nq_u128 *value)
{
    return try_part(c, (nq_assignment){.unit = unit, .part_count = 1, .stop = stop}, value);
}

static inline uint64_t value_in_parts(counter c, uint64_t unit, uint32_t part_count)
{
    nq_u128 sum = 0;
    for (uint32_t part = 0; part < part_count; part++) {
        nq_u128 value = 0;
        assert_int_equal(
            try_part(c,
                     (nq_assignment){
                         .unit = unit, .part = part, .part_count = part_count, .stop = &never},
                     &value),
            NQ_OK);
        sum += value;
    }
    return (uint64_t)sum;
}

static inline uint64_t unit_value(counter c, uint64_t unit)
{
    nq_u128 value = 0;
    assert_int_equal(try_unit(c, unit, &never, &value), NQ_OK);
    assert_true(value <= UINT64_MAX);
    return (uint64_t)value;
}

static inline uint64_t recounted_value(counter c, uint64_t unit)
{
    nq_u128 value = 0;
    assert_int_equal(c.sum->methods->recount_unit(c.sum, unit, &never, &value), NQ_OK);
    return (uint64_t)value;
}

static inline uint64_t total(const nq_problem *problem, const nq_join_kernels *kernels,
                             nq_join_tuning tuning)
{
    counter c = open_counter(problem, kernels, tuning);
    uint64_t sum = 0;
    for (uint64_t unit = 0; unit < c.sum->unit_count; unit++)
        sum += unit_value(c, unit);
    close_counter(c);
    return sum;
}

/* The same, with a budget that leaves only `room` bytes for lists. */
static inline nq_join_tuning cramped(nq_join_tuning tuning, const nq_problem *problem, size_t room)
{
    nq_units units;
    assert_int_equal(nq_units_make(&units, problem), NQ_OK);
    size_t fixed = 0;
    for (int key_size = 0; key_size <= MAX_WIDTH; key_size++) {
        size_t bytes = nq_workspace_least_bytes(&tuning, nq_turns_shape(&units, key_size));
        fixed = bytes > fixed ? bytes : fixed;
    }
    nq_units_free(&units);
    tuning.budget_bytes = fixed + room;
    return tuning;
}

/* The white queens of a profile, with the black ones on the other rows and columns. */
static inline nq_problem one_profile(int size, uint32_t rows, uint32_t columns)
{
    nq_problem problem = nq_problem_empty_board(size);
    nq_problem_set_white_rows(&problem, rows);
    for (int row = 0; row < size; row++)
        problem.open[row] &= has_bit(rows, row) ? columns : ~columns;
    return problem;
}

#endif
