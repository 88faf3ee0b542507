/* A unit of half-turn/1 or quarter-turn/1 is the columns that each step may use, and a weight.
 * Which row a step fills shows only in a unit's value, so a few units are counted too. */
#include "fingerprint.h"

/* NOLINTNEXTLINE(bugprone-suspicious-include): a unit's set-up is private to this file */
#include "search/symmetric.c"

enum { COUNTED_UNITS = 3 };

static fingerprint symmetric_fingerprint(int size, nq_turn turn)
{
    nq_sum *sum = NULL;
    if (nq_symmetric_open(size, turn, &sum) != NQ_OK)
        abort();

    fingerprint print = {.unit_count = sum->unit_count, .batch_count = sum->batch_count};
    nq_stop_flag never = false;
    for (uint64_t unit = 0; unit < sum->unit_count; unit++) {
        unit_search search = start_unit(sum, unit, &never);
        for (int step = 0; step < size / (int)turn; step++)
            hash_in(&print.unit_hash, search.allowed[step] & first_bits(size));
        nq_u128 weight = 0;
        finish_unit(&search, 1, &weight);
        hash_in(&print.unit_hash, (uint64_t)weight);
    }
    uint64_t index = 0;
    for (sample some = {sum->unit_count, COUNTED_UNITS, 0}; draw(&some, &index);) {
        nq_u128 value = 0;
        if (sum_recount_unit(sum, index, &never, &value) != NQ_OK)
            abort();
        hash_in(&print.unit_hash, (uint64_t)value);
    }
    for (index = 0; index < sum->batch_count; index++) {
        nq_batch found = sum_batch(sum, index);
        hash_batch(&print, found.first_unit, found.unit_count, found.cost);
    }
    sum_close(sum);
    return print;
}

fingerprint half_turn_fingerprint(const nq_problem *problem)
{
    return symmetric_fingerprint(problem->size, NQ_HALF_TURN);
}

fingerprint quarter_turn_fingerprint(const nq_problem *problem)
{
    return symmetric_fingerprint(problem->size, NQ_QUARTER_TURN);
}
