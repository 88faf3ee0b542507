#include "base/random.h"
#include "join/turns/turns.h"

/* A fraction of a check is made with that probability. */
static uint64_t affordable_checks(const nq_row_turn *turn, int table_count, uint64_t random)
{
    uint64_t entries = (uint64_t)range_length(turn->places[EVEN]) *
                       (uint64_t)range_length(turn->places[ODD]) * (uint64_t)table_count / 2;
    const uint64_t each = (uint64_t)turn->join.tuning->entries_per_spot_check;
    const uint64_t most = (uint64_t)turn->join.tuning->most_spot_checks;
    uint64_t checks = (entries + random % each) / each;
    return checks < most ? checks : most;
}

/* Many entries are 0, and tell little. So a check may move on to the next one that is not. */
static bool entry_agrees(const nq_row_turn *turn, int colour, uint64_t random, bool skip_zeros)
{
    const nq_table *table = turn->tables[colour];
    const nq_set_range odd = turn->places[ODD], even = turn->places[EVEN];
    int row = odd.first + (int)((random >> 32) % (uint64_t)range_length(odd));
    int place = even.first + (int)((uint32_t)random % (uint32_t)range_length(even));
    size_t left = skip_zeros ? (size_t)range_length(odd) * (size_t)range_length(even) : 0;
    for (; left && !table_row(table, row)[place]; left--)
        if (++place == even.end) {
            place = even.first;
            row = row + 1 < odd.end ? row + 1 : odd.first;
        }
    uint64_t recounted = nq_recount_entry(turn, colour, row, place);
    return table_row(table, row)[place] == (recounted < SATURATED ? recounted : SATURATED);
}

nq_status nq_spot_check(const nq_row_turn *turn, int table_count, uint64_t seed)
{
    /* The colour with fewer queens is cheap to recount, so even the smallest unit checks that. */
    int lighter =
        count_bits(colour_rows(turn, WHITE)) > count_bits(colour_rows(turn, BLACK)) ? BLACK : WHITE;
    for (int colour = WHITE; colour <= BLACK; colour++) {
        uint64_t checks = affordable_checks(turn, table_count, scrambled(++seed));
        if (colour == lighter && checks < 2)
            checks = 2;
        const uint64_t first_kind = scrambled(++seed) % 2;
        for (; checks; checks--)
            if (!entry_agrees(turn, colour, scrambled(++seed), checks % 2 == first_kind))
                return stop_requested(turn->join.stop) ? NQ_CANCELLED : NQ_ERROR_CHECK;
    }
    return NQ_OK;
}
