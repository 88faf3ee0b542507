/* Growing a base is most of a star's cost, so bases.c finds few of them. Here each class is given
 * to one of those that reach it, in a way that keeps down the passes which finish the stars. */
#include "join/units/join2/stars.h"

#include <assert.h>
#include <stdlib.h>

#include "base/array.h"
#include "join/units/join2/bases.h"

/* The widest vectors finish so many sets in one pass. */
enum { PASS_SETS = 16 };

typedef struct base_share {
    int count, room; /* in classes. The room is that of its stars: seldom more than one. */
} base_share;

typedef struct sharing {
    const nq_stars_wanted *request;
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
    self->shares[best].room += self->request->most_sets;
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
        self->shares[base].room = is_chosen[base] * self->request->most_sets;
    for (int class = 0; class < class_count; class ++)
        self->base_of_class[class] = UNNUMBERED;
    for (int choice = 1; choice <= AMPLE_CHOICE; choice++)
        for (int class = 0; class < class_count; class ++)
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
    const nq_stars_wanted *request = self->request;
    nq_column_star star = {.base = self->reach.columns_of_base[base]};
    for (uint32_t firsts = first_bits(request->width) & ~star.base; firsts; firsts &= firsts - 1)
        for (uint32_t seconds = firsts & (firsts - 1); seconds; seconds &= seconds - 1) {
            const uint32_t set = star.base | (firsts & -firsts) | (seconds & -seconds);
            const int class = self->reach.number_of[set];
            if (class == UNNUMBERED || self->base_of_class[class] != base ||
                star.count == request->most_sets)
                continue;
            self->base_of_class[class] = UNNUMBERED;
            self->shares[base].count--;
            insert_set(&star, set ^ request->flip, self->reach.grade_of_class[class]);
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
 * starts from an earlier cover needs fewer swaps. */
static int swaps_for(const nq_stars_wanted *request, int classes)
{
    enum { MOST_SWAPS = 4096 };
    static const int for_each_class[] = {
        [ITSELF] = 1, [ITS_REVERSE_TOO] = 4, [ITS_ROTATIONS_TOO] = 16};
    const int swaps = classes * for_each_class[request->images];
    return (swaps < MOST_SWAPS ? swaps : MOST_SWAPS) * (request->earlier.count ? 1 : 8);
}

static nq_status choose_and_share(sharing *self, bool *is_chosen, nq_column_stars *stars)
{
    const nq_stars_wanted *request = self->request;
    const nq_reach *reach = &self->reach;
    for (size_t i = 0; i < request->earlier.count; i++) {
        const int base = reach->number_of[stars->items[request->earlier.first + i].base];
        if (base != UNNUMBERED)
            is_chosen[base] = true;
    }
    /* Fuller stars than these would leave the classes too little choice. */
    const int classes = reach->bases_of_class.count,
              enough = 1 + classes * 8 / (7 * request->most_sets);
    nq_status status = nq_choose_bases(reach, swaps_for(request, classes), enough, is_chosen);
    if (status == NQ_OK)
        share_out(self, is_chosen);
    for (int base = 0; base < reach->classes_of_base.count; base++)
        while (self->shares[base].count && status == NQ_OK)
            status = append(stars, take_star(self, base));
    return status;
}

/* Sets of under two columns have no base, and are too few to fill a star. They are all
 * rotations of each other, and the catalog has only one of each reversed pair. */
static nq_column_star star_without_base(const nq_stars_wanted *request)
{
    nq_column_star star = {0};
    const int count = request->images == ITS_ROTATIONS_TOO ? 1 : request->sets.count;
    for (int place = 0; place < count; place++)
        insert_set(&star, request->sets.sets[place], request->sets.grades[place]);
    return star;
}

nq_status nq_cover_with_stars(const nq_stars_wanted *request, nq_column_stars *stars)
{
    assert(request->most_sets <= MAX_STAR_SETS && request->sets.count > 0);
    if (count_bits(request->sets.sets[0] ^ request->flip) < 2)
        return append(stars, star_without_base(request));
    sharing self = {.request = request};
    bool *is_chosen = NULL;
    nq_status status = nq_reach_make(request, &self.reach);
    if (status == NQ_OK) {
        const size_t bases = (size_t)self.reach.classes_of_base.count;
        is_chosen = calloc(bases, sizeof *is_chosen);
        self.shares = calloc(bases, sizeof *self.shares);
        self.base_of_class = calloc((size_t)request->sets.count, sizeof *self.base_of_class);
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
