/* Row-weighting local search (Gao, Yao, Weise and Li, 2015). It keeps one base fewer than the best
 * choice so far, and swaps bases until no class is missed. A class gains weight for as long as it
 * is missed, which drives the search out of local optima. */
#include "join/units/join2/bases.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"

enum { NO_BASE = -1 };

typedef struct base_state {
    int32_t gain; /* in the weight of the reached classes, if it were added or dropped */
    int32_t last_swap;
} base_state;

typedef struct class_state {
    int32_t weight;
    uint16_t reached_by;   /* so many chosen bases */
    uint16_t sole_base;    /* the XOR of those, so with only one it is that one */
    uint16_t missed_place; /* its index in `missed`, while reached_by is 0 */
} class_state;

typedef struct search {
    const nq_reach *reach;
    base_state *bases;
    class_state *classes;
    uint16_t *chosen, *missed;
    int chosen_count, missed_count;
} search;

static void add_to_gains(search *self, int class, int32_t weight)
{
    FOR_EACH_IN_LIST (base, self->reach->bases_of_class, class)
        self->bases[*base].gain += weight;
}

static void miss(search *self, int class)
{
    self->classes[class].missed_place = (uint16_t)self->missed_count;
    self->missed[self->missed_count++] = (uint16_t) class;
    add_to_gains(self, class, self->classes[class].weight);
}

static void add_base(search *self, int base)
{
    const int32_t gain = self->bases[base].gain;
    FOR_EACH_IN_LIST (class, self->reach->classes_of_base, base) {
        class_state *state = &self->classes[*class];
        if (state->reached_by == 0) {
            const uint16_t last = self->missed[--self->missed_count];
            self->missed[self->classes[last].missed_place = state->missed_place] = last;
            add_to_gains(self, *class, -state->weight);
        } else if (state->reached_by == 1) {
            self->bases[state->sole_base].gain += state->weight;
        }
        state->reached_by++;
        state->sole_base ^= (uint16_t)base;
    }
    self->bases[base].gain = -gain;
    self->chosen[self->chosen_count++] = (uint16_t)base;
}

/* The greater gain, or else the one that has been left alone for longer. */
static int64_t merit(const search *self, int base)
{
    return self->bases[base].gain * (INT64_C(1) << 32) - self->bases[base].last_swap;
}

/* Returns the base that it drops: the least needed, other than `spared` if there is a choice. */
static int drop_base(search *self, int spared)
{
    int best = 0;
    int64_t most = INT64_MIN;
    for (int i = 0; i < self->chosen_count; i++)
        if (merit(self, self->chosen[i]) > most && self->chosen[i] != spared)
            most = merit(self, self->chosen[best = i]);
    const int base = self->chosen[best];
    self->chosen[best] = self->chosen[--self->chosen_count];
    self->bases[base].gain = 0;
    FOR_EACH_IN_LIST (class, self->reach->classes_of_base, base) {
        class_state *state = &self->classes[*class];
        state->sole_base ^= (uint16_t)base;
        if (--state->reached_by == 0)
            miss(self, *class);
        else if (state->reached_by == 1)
            self->bases[state->sole_base].gain -= state->weight;
    }
    return base;
}

static void start_greedily(search *self, const bool *is_chosen)
{
    const int base_count = self->reach->classes_of_base.count;
    for (int class = 0; class < self->reach->bases_of_class.count; ++class) {
        self->classes[class].weight = 1;
        miss(self, class);
    }
    for (int base = 0; base < base_count; base++)
        if (is_chosen[base])
            add_base(self, base);
    while (self->missed_count) {
        int best = 0;
        for (int base = 1; base < base_count; base++)
            best = self->bases[base].gain > self->bases[best].gain ? base : best;
        add_base(self, best);
    }
}

/* Returns the base that comes in. It is the best for a missed class, which is drawn at random. */
static int swap_bases(search *self, int swap, int spared)
{
    const int dropped = drop_base(self, spared);
    const int class = self->missed[scrambled((uint64_t)swap) % (uint64_t)self->missed_count];
    int added = dropped;
    FOR_EACH_IN_LIST (base, self->reach->bases_of_class, class)
        if (*base != dropped && (added == dropped || merit(self, *base) > merit(self, added)))
            added = *base;
    add_base(self, added);
    self->bases[dropped].last_swap = swap;
    self->bases[added].last_swap = swap;
    for (int i = 0; i < self->missed_count; i++) {
        self->classes[self->missed[i]].weight++;
        add_to_gains(self, self->missed[i], 1);
    }
    return added;
}

static void improve(search *self, int swaps, int enough, bool *is_chosen)
{
    for (int swap = 0, added = NO_BASE; swap < swaps || !self->missed_count;) {
        if (self->missed_count) {
            added = swap_bases(self, ++swap, added);
            continue;
        }
        memset(is_chosen, false, (size_t)self->reach->classes_of_base.count);
        for (int i = 0; i < self->chosen_count; i++)
            is_chosen[self->chosen[i]] = true;
        if (self->chosen_count <= enough)
            return;
        drop_base(self, NO_BASE);
    }
}

nq_status nq_choose_bases(const nq_reach *reach, int swaps, int enough, bool *is_chosen)
{
    const size_t bases = (size_t)reach->classes_of_base.count,
                 classes = (size_t)reach->bases_of_class.count;
    search self = {reach, .bases = calloc(bases, sizeof(base_state)),
                   .classes = calloc(classes, sizeof(class_state)),
                   .chosen = calloc(bases, sizeof(uint16_t)),
                   .missed = calloc(classes, sizeof(uint16_t))};
    const bool fits = self.bases && self.classes && self.chosen && self.missed;
    if (fits) {
        start_greedily(&self, is_chosen);
        improve(&self, swaps, enough, is_chosen);
    }
    free(self.bases);
    free(self.classes);
    free(self.chosen);
    free(self.missed);
    return fits ? NQ_OK : NQ_ERROR_MEMORY;
}
