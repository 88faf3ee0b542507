#include "join/units/join2/reach.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_IMAGES = 2 * MAX_WIDTH };

static int list_images(const nq_stars_wanted *wanted, uint32_t set, uint32_t *images)
{
    const int rotations = wanted->images == ITS_ROTATIONS_TOO ? wanted->width : 1;
    int count = 0;
    for (int i = 0; i < rotations; i++, set = rotate_bits(set, wanted->width)) {
        images[count++] = set;
        if (wanted->images != ITSELF)
            images[count++] = reverse_bits(set, wanted->width);
    }
    return count;
}

static void number_images(const nq_stars_wanted *wanted, uint32_t set, int number, nq_reach *reach)
{
    uint32_t images[MOST_IMAGES];
    for (int i = list_images(wanted, set, images); i--;)
        reach->number_of[images[i]] = (uint16_t)number;
}

/* Bases are numbered as they are first met. */
static uint16_t number_of_base(const nq_stars_wanted *wanted, uint32_t base, nq_reach *reach)
{
    if (reach->number_of[base] == UNNUMBERED) {
        reach->columns_of_base[reach->classes_of_base.count] = (uint16_t)base;
        number_images(wanted, base, reach->classes_of_base.count++, reach);
    }
    return reach->number_of[base];
}

/* last_class[base] is 1 + the last class that listed the base, so that none lists it twice. */
static void add_class(const nq_stars_wanted *wanted, int place, uint16_t *last_class,
                      nq_reach *reach)
{
    nq_lists *lists = &reach->bases_of_class;
    const uint32_t set = wanted->sets.sets[place] ^ wanted->flip;
    reach->grade_of_class[lists->count] = wanted->sets.grades[place];
    number_images(wanted, set, lists->count, reach);
    uint32_t end = lists->starts[lists->count++];
    for (uint32_t firsts = set; firsts; firsts &= firsts - 1)
        for (uint32_t seconds = firsts & (firsts - 1); seconds; seconds &= seconds - 1) {
            const uint16_t base =
                number_of_base(wanted, set ^ (firsts & -firsts) ^ (seconds & -seconds), reach);
            if (last_class[base] != lists->count)
                lists->items[end++] = base;
            last_class[base] = (uint16_t)lists->count;
        }
    lists->starts[lists->count] = end;
}

/* A counting sort. The starts of `to` are 0 beforehand. */
static void invert(const nq_lists *from, nq_lists *to)
{
    for (uint32_t i = 0; i < from->starts[from->count]; i++)
        to->starts[from->items[i]]++;
    for (int list = 0; list < to->count; list++)
        to->starts[list + 1] += to->starts[list];
    for (int list = from->count - 1; list >= 0; list--)
        FOR_EACH_IN_LIST (item, *from, list)
            to->items[--to->starts[*item]] = (uint16_t)list;
}

static bool make_room(nq_lists *lists, size_t most_lists, size_t most_items)
{
    lists->starts = calloc(most_lists + 1, sizeof *lists->starts);
    lists->items = calloc(most_items, sizeof *lists->items);
    return lists->starts && lists->items;
}

nq_status nq_reach_make(const nq_stars_wanted *wanted, nq_reach *reach)
{
    const size_t all_sets = (size_t)1 << wanted->width, set_count = (size_t)wanted->sets.count;
    const size_t set_size = (size_t)count_bits(wanted->sets.sets[0] ^ wanted->flip);
    const size_t most_items = set_count * set_size * (set_size - 1) / 2;
    const size_t most_bases = most_items < all_sets ? most_items : all_sets;
    *reach = (nq_reach){.number_of = malloc(all_sets * sizeof(uint16_t)),
                        .columns_of_base = malloc(most_bases * sizeof(uint16_t)),
                        .grade_of_class = malloc(set_count * sizeof(uint16_t))};
    uint16_t *last_class = calloc(most_bases, sizeof *last_class);
    const bool fits = last_class && reach->number_of && reach->columns_of_base &&
                      reach->grade_of_class &&
                      make_room(&reach->bases_of_class, set_count, most_items) &&
                      make_room(&reach->classes_of_base, most_bases, most_items);
    if (fits) {
        memset(reach->number_of, UNNUMBERED & UINT8_MAX, all_sets * sizeof(uint16_t));
        for (int place = 0; place < wanted->sets.count; place++)
            if (reach->number_of[wanted->sets.sets[place] ^ wanted->flip] == UNNUMBERED)
                add_class(wanted, place, last_class, reach);
        invert(&reach->bases_of_class, &reach->classes_of_base);
    }
    free(last_class);
    return fits ? NQ_OK : NQ_ERROR_MEMORY;
}

void nq_reach_free(nq_reach *reach)
{
    free(reach->bases_of_class.starts);
    free(reach->bases_of_class.items);
    free(reach->classes_of_base.starts);
    free(reach->classes_of_base.items);
    free(reach->number_of);
    free(reach->columns_of_base);
    free(reach->grade_of_class);
}
