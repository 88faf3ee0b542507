#include "join/units/join2/units.h"

#include <stdlib.h>

typedef struct cover {
    nq_star_range stars;
    int set_count; /* of the selection that it was made for */
} cover;

struct nq_key_units {
    nq_star_unit shared; /* by its units: all but their stars */
    cover covers[2];     /* by parity */
    uint64_t first_unit;
};

static bool has_turns(const nq_star_units *units)
{
    return turn_count(units->ranking.size) > 1;
}

static nq_selection select_for_key(const nq_star_units *units, nq_half half, uint32_t key)
{
    return nq_catalog_select_for_key(units->catalogs, &units->ranking, half, key);
}

static uint64_t units_of(const nq_star_units *units, const nq_key_units *key)
{
    return (has_turns(units) ? key->covers[EVEN].stars.count : 1) * key->covers[ODD].stars.count;
}

/* Work for an entry of a colour with this many queens, in 1/1024 ns. Besides a fixed part it is
 * about linear in a bucket's states: the orders of the lanes and of the base, less those in which
 * two queens attack each other. */
static uint64_t entry_cost(int queens, int size)
{
    const uint64_t keep = (uint64_t)size * 10, of = keep + 29;
    nq_u128 states = 1 << 20;
    for (int queen = 1; queen <= queens - 2; queen++) {
        const int lane_queens = (queens + 1) / 2;
        states *= (nq_u128)(queen <= lane_queens ? queen : queen - lane_queens);
        for (int earlier = 1; earlier < queen; earlier++)
            states = states * keep / of;
        if (queen > 12) /* the diagonals run short */
            states = states * 2 / 3;
    }
    return 2000 + (uint64_t)(states >> 10) / 36;
}

/* A unit stands for its mirror images: on an odd board that of its rows, and on an even one that of
 * its columns too, but each solution is met once for each parity of the rows. Where the key is an
 * image of its complement, each solution is met once for each colour as well. */
static int weight_of(uint32_t key, int size)
{
    const int width = half_width(size, EVEN);
    const uint32_t reversed = reverse_bits(key, width);
    if (turn_count(size) == 1)
        return key == reversed ? 1 : 2;
    for (int turn = 0; turn < width; turn++) {
        const uint32_t complement = turned(key ^ first_bits(width), turn, width);
        if (complement == key || complement == reversed)
            return 1;
    }
    return 2;
}

/* A key keeps the cover of the one before, until a twelfth of the sets have dropped out of it. */
static nq_status renew_cover(nq_star_units *units, uint32_t key, int parity, cover *kept)
{
    const int width = half_width(units->ranking.size, parity);
    nq_stars_wanted request = {.sets = select_for_key(units, EVEN_COLUMNS + parity, key),
                               .width = width,
                               .flip = parity == EVEN ? first_bits(width) : 0,
                               .images = parity == EVEN     ? ITSELF
                                         : has_turns(units) ? ITS_ROTATIONS_TOO
                                                            : ITS_REVERSE_TOO,
                               .most_sets = most_star_sets(units->ranking.size, parity),
                               .earlier = kept->stars};
    if (kept->stars.count && 12 * request.sets.count > 11 * kept->set_count)
        return NQ_OK;
    const size_t first = units->stars.count;
    nq_status status = nq_cover_with_stars(&request, &units->stars);
    *kept = (cover){{first, units->stars.count - first}, request.sets.count};
    return status;
}

/* Keys of low grade leave the most columns, so they go first. */
static nq_status add_keys(nq_star_units *units, int key_size, const nq_cancel *cancel)
{
    const nq_selection keys = nq_catalog_select(&units->catalogs[EVEN_ROWS], key_size, 0);
    const int size = units->ranking.size, white = 2 * key_size - size % 2;
    nq_key_units next = {
        .shared.entry_costs = {entry_cost(white, size), entry_cost(size - white, size)}};
    for (int i = keys.count - 1; i >= 0; i--) {
        const uint32_t key = next.shared.key = keys.sets[i];
        if (!nq_is_key(&units->ranking, key, keys.grades[i]))
            continue;
        if (nq_cancel_requested(cancel))
            return NQ_CANCELLED;
        for (int parity = EVEN; parity <= ODD; parity++) {
            if (renew_cover(units, key, parity, &next.covers[parity]) != NQ_OK)
                return NQ_ERROR_MEMORY;
            next.shared.least_grades[parity] =
                nq_least_grade(&units->ranking, EVEN_COLUMNS + parity, key);
        }
        next.shared.weight = weight_of(key, size);
        next.shared.odd_rows = select_for_key(units, ODD_ROWS, key);
        next.shared.set_counts[EVEN] = select_for_key(units, EVEN_COLUMNS, key).count;
        next.first_unit = units->unit_count;
        units->keys[units->key_count++] = next;
        units->unit_count += units_of(units, &next);
    }
    return NQ_OK;
}

nq_status nq_star_units_make(nq_star_units *units, int size, const nq_cancel *cancel)
{
    const nq_problem problem = nq_problem_empty_board(size);
    *units = (nq_star_units){.ranking = nq_ranking_of(&problem)};
    for (int half = 0; half < HALF_COUNT; half++)
        if (nq_catalog_make(&units->catalogs[half], &units->ranking, half) != NQ_OK)
            return NQ_ERROR_MEMORY;
    units->keys = calloc((size_t)1 << half_width(size, EVEN), sizeof *units->keys);
    nq_status status = units->keys ? NQ_OK : NQ_ERROR_MEMORY;
    /* The most even colours go first: they are most of the work, so a run shows its pace at once.
     */
    int key_sizes[MAX_WIDTH + 1];
    for (int i = nq_key_sizes(size, key_sizes) - 1; i >= 0 && status == NQ_OK; i--)
        status = add_keys(units, key_sizes[i], cancel);
    return status;
}

void nq_star_units_free(nq_star_units *units)
{
    free(units->keys);
    free(units->stars.items);
    for (int half = 0; half < HALF_COUNT; half++)
        nq_catalog_free(&units->catalogs[half]);
}

uint32_t nq_counted_turns(uint32_t lines, int size)
{
    uint32_t counted = 0, seen[2 * NQ_MAX_SIZE];
    for (int turn = 0, count = 0; turn < turn_count(size); turn++) {
        const uint32_t image = turned(lines, turn, size);
        bool is_new = true;
        for (int i = 0; i < count; i++)
            is_new &= seen[i] != image;
        counted |= (uint32_t)is_new << turn;
        seen[count++] = image;
        seen[count++] = reverse_bits(image, size);
    }
    return counted;
}

nq_star_unit nq_star_unit_at(const nq_star_units *units, uint64_t index)
{
    const nq_key_units *of = units->keys;
    for (size_t count = units->key_count; count > 1; count -= count / 2)
        of += of[count / 2].first_unit <= index ? count / 2 : 0;
    const uint64_t offset = index - of->first_unit;
    const nq_star_range even = of->covers[EVEN].stars, odd = of->covers[ODD].stars;
    nq_star_unit unit = of->shared;
    unit.even_stars = &units->stars.items[even.first + offset / odd.count];
    unit.even_star_count = has_turns(units) ? 1 : (int)even.count;
    unit.odd_star = &units->stars.items[odd.first + offset % odd.count];
    if (has_turns(units))
        unit.set_counts[EVEN] = sets_from_grade(unit.even_stars, unit.least_grades[EVEN]);
    unit.set_counts[ODD] = sets_from_grade(unit.odd_star, unit.least_grades[ODD]);
    return unit;
}

nq_unit_run nq_star_units_of_key(const nq_star_units *units, uint32_t key)
{
    for (const nq_key_units *of = units->keys; of < units->keys + units->key_count; of++)
        if (of->shared.key == key)
            return (nq_unit_run){of->first_unit, units_of(units, of), 1};
    return (nq_unit_run){0};
}

uint64_t nq_star_unit_cost(const nq_star_unit *unit, int size)
{
    /* Growing a star's base costs as much as finishing this many of its sets. */
    enum { BASE_AS_SETS = 16 };
    const uint64_t even = (uint64_t)unit->set_counts[EVEN], odd = (uint64_t)unit->set_counts[ODD];
    const int white = white_queens(unit->key, size);
    const int queens[] = {[WHITE] = white, [BLACK] = size - white};
    const uint64_t sets[] = {[WHITE] = even * (odd + BASE_AS_SETS),
                             [BLACK] =
                                 odd * (even + BASE_AS_SETS * (uint64_t)unit->even_star_count)};
    uint64_t cost = 0;
    for (int colour = WHITE; colour <= BLACK && even && odd; colour++)
        cost += sets[colour] * unit->entry_costs[colour] *
                (uint64_t)(turn_count(size) > 1 ? queens[colour] * queens[colour] : 1);
    return 4000 + cost * (uint64_t)unit->odd_rows.count / 1024;
}
