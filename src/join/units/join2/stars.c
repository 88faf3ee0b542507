/* Growing a base is most of a star's cost, so bases.c finds few of them. Here each class is given
 * to one of those that reach it, in a way that keeps down the passes which finish the stars. */
#include "join/units/join2/stars.h"

#include <assert.h>
#include <stdlib.h>

#include "base/array.h"
#include "join/units/join2/bases.h"

/* The widest vectors finish so many sets in one pass. The units depend on it, so it is frozen. */
enum { PASS_SETS = 16 };

typedef struct base_share {
    int count, room; /* in classes. The room is that of its stars: seldom more than one. */
} base_share;

typedef struct sharing {
    const nq_stars_wanted *wanted;
    nq_reach reach;
    base_share *shares;      /* by base */
    uint16_t *base_of_class; /* or UNNUMBERED */
} sharing;

/* The base with room where a class costs least, or UNNUMBERED. */
static int cheapest_base(const sharing *self, int class)
{
    int best = UNNUMBERED, least = INT32_MAX;
    FOR_EACH_IN_LIST (base, self->reach.bases_of_class, class) {
        const base_share share = self->shares[*base];
        if (share.count == share.room)
            continue;
        const bool opens_pass = share.count && share.count % PASS_SETS == 0;
        const int cost = share.count + opens_pass * MAX_STAR_SETS;
        if (cost < least) {
            least = cost;
            best = *base;
        }
    }
    return best;
}

static void give(sharing *self, int class, int base)
{
    self->base_of_class[class] = (uint16_t)base;
    self->shares[base].count++;
}

/* For a class whose bases are full: moves another class out of one, or else adds a star. Returns
 * the base that now has room. */
static int make_room_for(sharing *self, int class)
{
    const nq_reach *reach = &self->reach;
    int best = UNNUMBERED, most_left = 0;
    FOR_EACH_IN_LIST (base, reach->bases_of_class, class) {
        int left = 0;
        FOR_EACH_IN_LIST (other, reach->classes_of_base, *base) {
            left += self->base_of_class[*other] == UNNUMBERED;
            if (self->base_of_class[*other] == *base && cheapest_base(self, *other) != UNNUMBERED) {
                give(self, *other, cheapest_base(self, *other));
                self->shares[*base].count--;
                return *base;
            }
        }
        if (left > most_left) {
            most_left = left;
            best = *base;
        }
    }
    self->shares[best].room += self->wanted->most_sets;
    return best;
}

static int chosen_bases_of(const sharing *self, const bool *is_chosen, int class)
{
    int count = 0;
    FOR_EACH_IN_LIST (base, self->reach.bases_of_class, class)
        count += is_chosen[*base];
    return count;
}

/* The classes with little choice go first. */
static void share_out(sharing *self, const bool *is_chosen)
{
    enum { AMPLE_CHOICE = 3 };
    const int class_count = self->reach.bases_of_class.count;
    for (int base = 0; base < self->reach.classes_of_base.count; base++)
        self->shares[base].room = is_chosen[base] * self->wanted->most_sets;
    for (int class = 0; class < class_count; ++class)
        self->base_of_class[class] = UNNUMBERED;
    for (int choice = 1; choice <= AMPLE_CHOICE; choice++)
        for (int class = 0; class < class_count; ++class)
            if (self->base_of_class[class] == UNNUMBERED &&
                (choice == AMPLE_CHOICE || chosen_bases_of(self, is_chosen, class) == choice)) {
                const int base = cheapest_base(self, class);
                give(self, class, base != UNNUMBERED ? base : make_room_for(self, class));
            }
}

static void insert_set(nq_column_star *star, uint32_t set, uint16_t grade)
{
    int at = star->count++;
    for (; at && star->grades[at - 1] < grade; at--) {
        star->sets[at] = star->sets[at - 1];
        star->grades[at] = star->grades[at - 1];
    }
    star->sets[at] = (uint16_t)set;
    star->grades[at] = grade;
}

/* Takes as many of a base's classes from it as a star holds. */
static nq_column_star take_star(sharing *self, int base)
{
    const nq_stars_wanted *wanted = self->wanted;
    nq_column_star star = {.base = self->reach.columns_of_base[base]};
    for (uint32_t firsts = first_bits(wanted->width) & ~star.base; firsts; firsts &= firsts - 1)
        for (uint32_t seconds = firsts & (firsts - 1); seconds; seconds &= seconds - 1) {
            const uint32_t set = star.base | (firsts & -firsts) | (seconds & -seconds);
            const int class = self->reach.number_of[set];
            if (class == UNNUMBERED || self->base_of_class[class] != base ||
                star.count == wanted->most_sets)
                continue;
            self->base_of_class[class] = UNNUMBERED;
            self->shares[base].count--;
            insert_set(&star, set ^ wanted->flip, self->reach.grade_of_class[class]);
        }
    return star;
}

static nq_status append(nq_column_stars *stars, nq_column_star star)
{
    nq_column_star *items = with_room(stars->items, stars->count, &stars->capacity, sizeof star);
    if (!items)
        return NQ_ERROR_MEMORY;
    (stars->items = items)[stars->count++] = star;
    return NQ_OK;
}

/* A swap takes about a microsecond, and opening a count should take about a second at most. Where
 * classes have many images they are few, and each star that is saved counts for more. A search that
 * starts from an earlier cover needs fewer swaps. These numbers choose the units, so they are
 * frozen. */
static int swaps_for(const nq_stars_wanted *wanted, int classes)
{
    enum { MOST_SWAPS = 4096 };
    static const int for_each_class[] = {
        [ITSELF] = 1, [ITS_REVERSE_TOO] = 4, [ITS_ROTATIONS_TOO] = 16};
    const int swaps = classes * for_each_class[wanted->images];
    return (swaps < MOST_SWAPS ? swaps : MOST_SWAPS) * (wanted->earlier.count ? 1 : 8);
}

static nq_status choose_and_share(sharing *self, bool *is_chosen, nq_column_stars *stars)
{
    const nq_stars_wanted *wanted = self->wanted;
    const nq_reach *reach = &self->reach;
    for (size_t i = 0; i < wanted->earlier.count; i++) {
        const int base = reach->number_of[stars->items[wanted->earlier.first + i].base];
        if (base != UNNUMBERED)
            is_chosen[base] = true;
    }
    /* The search ends once stars would be 7/8 full. Fuller ones leave share_out too little choice.
     */
    const int classes = reach->bases_of_class.count,
              enough = 1 + classes * 8 / (7 * wanted->most_sets);
    nq_status status = nq_choose_bases(reach, swaps_for(wanted, classes), enough, is_chosen);
    if (status == NQ_OK)
        share_out(self, is_chosen);
    for (int base = 0; base < reach->classes_of_base.count; base++)
        while (self->shares[base].count && status == NQ_OK)
            status = append(stars, take_star(self, base));
    return status;
}

/* Sets of under two columns have no base, and all fit in one star. They are rotations of each
 * other, so where rotations count, the first stands for all. Reverses need no care: the catalog has
 * only one of each pair. */
static nq_column_star star_without_base(const nq_stars_wanted *wanted)
{
    nq_column_star star = {0};
    const int count = wanted->images == ITS_ROTATIONS_TOO ? 1 : wanted->sets.count;
    for (int place = 0; place < count; place++)
        insert_set(&star, wanted->sets.sets[place], wanted->sets.grades[place]);
    return star;
}

nq_status nq_cover_with_stars(const nq_stars_wanted *wanted, nq_column_stars *stars)
{
    assert(wanted->most_sets <= MAX_STAR_SETS && wanted->sets.count > 0);
    if (count_bits(wanted->sets.sets[0] ^ wanted->flip) < 2)
        return append(stars, star_without_base(wanted));
    sharing self = {.wanted = wanted};
    bool *is_chosen = NULL;
    nq_status status = nq_reach_make(wanted, &self.reach);
    if (status == NQ_OK) {
        const size_t bases = (size_t)self.reach.classes_of_base.count;
        is_chosen = calloc(bases, sizeof *is_chosen);
        self.shares = calloc(bases, sizeof *self.shares);
        self.base_of_class = calloc((size_t)wanted->sets.count, sizeof *self.base_of_class);
        status = is_chosen && self.shares && self.base_of_class
                     ? choose_and_share(&self, is_chosen, stars)
                     : NQ_ERROR_MEMORY;
    }
    free(is_chosen);
    free(self.shares);
    free(self.base_of_class);
    nq_reach_free(&self.reach);
    return status;
}
