#include "join/spot_check.h"

#include "base/random.h"
#include "join/multiply.h"

/* Backtracking costs up to about 5,000 times as much for an entry as the kernels do. So one check
 * for this many entries of a colour takes about 0.5% of its time. */
enum { ENTRIES_PER_CHECK = 1 << 20, MOST_CHECKS = 4 };

/* A fraction of a check is made with that probability. */
static uint64_t affordable_checks(const nq_unit_state *unit, int table_count, uint64_t random)
{
    uint64_t entries = (uint64_t)range_length(unit->places[EVEN]) *
                       (uint64_t)range_length(unit->places[ODD]) * (uint64_t)table_count / 2;
    uint64_t checks = (entries + random % ENTRIES_PER_CHECK) / ENTRIES_PER_CHECK;
    return checks < MOST_CHECKS ? checks : MOST_CHECKS;
}

/* Many entries are 0, and tell little. So a check may move on to the next one that is not. */
static bool entry_agrees(const nq_unit_state *unit, const nq_colour *colour, const nq_table *table,
                         uint64_t random, bool skip_zeros)
{
    const nq_set_range odd = unit->places[ODD], even = unit->places[EVEN];
    int row = odd.first + (int)((random >> 32) % (uint64_t)range_length(odd));
    int place = even.first + (int)((uint32_t)random % (uint32_t)range_length(even));
    size_t left = skip_zeros ? (size_t)range_length(odd) * (size_t)range_length(even) : 0;
    for (; left && !table_row(table, row)[place]; left--)
        if (++place == even.end) {
            place = even.first;
            row = row + 1 < odd.end ? row + 1 : odd.first;
        }
    uint64_t recounted = nq_recount_entry(unit, colour, row, place);
    return table_row(table, row)[place] == (recounted < SATURATED ? recounted : SATURATED);
}

nq_status nq_spot_check(const nq_unit_state *unit, const nq_colour colours[2],
                        const nq_table *const tables[2], int table_count, uint64_t seed)
{
    /* The colour with fewer queens is cheap to recount, so even the smallest unit checks that. */
    int lighter =
        count_bits(colour_rows(&colours[WHITE])) > count_bits(colour_rows(&colours[BLACK])) ? BLACK
                                                                                            : WHITE;
    for (int colour = WHITE; colour <= BLACK; colour++) {
        uint64_t checks = affordable_checks(unit, table_count, scrambled(++seed));
        if (colour == lighter && checks < 2)
            checks = 2;
        const uint64_t first_kind = scrambled(++seed) % 2;
        for (; checks; checks--)
            if (!entry_agrees(unit, &colours[colour], tables[colour], scrambled(++seed),
                              checks % 2 == first_kind))
                return stop_requested(unit->stop) ? NQ_CANCELLED : NQ_ERROR_CHECK;
    }
    return NQ_OK;
}
