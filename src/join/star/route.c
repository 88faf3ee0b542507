#include "join/star/route.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

nq_router nq_router_carve(nq_carver *carver, int height)
{
    nq_router router = {.height = height};
    router.is_wanted = nq_carve(carver, (size_t)1 << height, sizeof(bool));
    router.targets = nq_carve(carver, (size_t)MAX_WINDOWS << height, sizeof(uint16_t));
    return router;
}

void nq_router_want(nq_router *router, const uint16_t *sets, int count, uint32_t flip)
{
    bool *is_wanted = router->is_wanted;
    memset(is_wanted, false, (size_t)1 << router->height);
    for (int i = 0; i < count; i++)
        is_wanted[sets[i] ^ flip] = true;
    for (uint32_t set = first_bits(router->height); set; set--)
        for (uint32_t rows = is_wanted[set] ? set : 0; rows; rows &= rows - 1)
            is_wanted[set ^ (rows & -rows)] = true;
    router->queens = count_bits(sets[0] ^ flip);
    assert(router->queens >= 2);
}

/* The first window that has the last of these rows. They are not empty. */
static int first_window(const nq_router *router, uint32_t rows)
{
    int window = highest_bit(rows) + 1 - router->height;
    return window > 0 ? window : 0;
}

static bool is_wanted(const nq_router *router, uint32_t rows)
{
    int window = first_window(router, rows);
    return lowest_bit(rows) >= window && router->is_wanted[rows >> window];
}

static uint16_t *target_place(const nq_router *router, uint32_t rows)
{
    int window = first_window(router, rows);
    return &router->targets[(uint32_t)window << router->height | rows >> window];
}

uint16_t nq_target_of(const nq_router *router, int window, uint32_t set)
{
    return *target_place(router, set << window);
}

/* Those of the candidates that can join the rows. */
static uint32_t rows_after(const nq_router *router, uint32_t rows, uint32_t candidates)
{
    uint32_t next = 0;
    for (candidates &= ~rows; candidates; candidates &= candidates - 1)
        next |= is_wanted(router, rows | (candidates & -candidates)) ? candidates & -candidates : 0;
    return next;
}

/* Buckets */

/* Parcels wait longest in the queues of the first places, so those go to the middle rows, which
 * have the fewest free squares. */
static int row_in_place(int place, int row_count)
{
    return (row_count - 1) / 2 + (place % 2 ? (place + 1) / 2 : -place / 2);
}

/* Lists the rows' bucket, and then all that add rows from `least_place` on. That is the order of
 * the sets as numbers, with the first place as the top bit. */
static bool add_buckets(const nq_router *router, uint32_t rows, uint32_t candidates,
                        int least_place, nq_arena *arena, nq_route *route)
{
    nq_bucket *bucket = arena_take(arena, sizeof *bucket, _Alignof(nq_bucket));
    if (!bucket)
        return false;
    *bucket = (nq_bucket){.rows = rows, .next_rows = rows_after(router, rows, candidates)};
    if (route->bucket_count++ == 0)
        route->buckets = bucket;
    if (count_bits(rows) == router->queens - 2)
        return true;
    for (int place = route->row_count - 1; place >= least_place; place--) {
        const uint32_t row = UINT32_C(1) << row_in_place(place, route->row_count);
        if (bucket->next_rows & row &&
            !add_buckets(router, rows | row, bucket->next_rows, place + 1, arena, route))
            return false;
    }
    return true;
}

/* Forks */

/* Targets are numbered as the growth reaches them, so that it sweeps through the table. */
static uint16_t reach_target(const nq_router *router, uint32_t rows, nq_route *route)
{
    uint16_t *target = target_place(router, rows);
    if (*target == EMPTY_TARGET) {
        assert(route->target_count < MAX_TARGETS);
        *target = (uint16_t)route->target_count++;
    }
    return *target;
}

/* Each row in turn is the hub of all pairs that it still has. If those are odd in number, it leaves
 * one to a later row. */
static bool add_forks(const nq_router *router, nq_bucket *bucket, nq_arena *arena, nq_route *route)
{
    uint32_t partners[MAX_OPEN_ROWS] = {0};
    for (uint32_t hubs = bucket->next_rows; hubs; hubs &= hubs - 1) {
        const int hub = lowest_bit(hubs);
        const uint32_t rows = bucket->rows | (hubs & -hubs);
        const uint32_t later = rows_after(router, rows, hubs);
        uint32_t ends = partners[hub] | later;
        if (count_bits(ends) % 2 && later) {
            partners[lowest_bit(later)] |= UINT32_C(1) << hub;
            ends ^= later & -later;
        }
        for (; ends; bucket->fork_count++) {
            nq_fork *fork = arena_take(arena, sizeof *fork, _Alignof(nq_fork));
            if (!fork)
                return false;
            *fork = (nq_fork){{SPARE_TARGET, SPARE_TARGET}, hub, {hub, hub}, {0, 0}};
            for (int i = 0; i < 2 && ends; i++, ends &= ends - 1) {
                fork->ends[i] = (uint8_t)lowest_bit(ends);
                fork->distances[i] = (uint8_t)abs(hub - lowest_bit(ends));
                fork->targets[i] = reach_target(router, rows | (ends & -ends), route);
            }
            if (!route->forks)
                route->forks = fork;
        }
    }
    return true;
}

bool nq_route_make(nq_router *router, int window_count, nq_arena *arena, nq_route *route)
{
    assert(window_count >= 1 && window_count <= MAX_WINDOWS);
    const int row_count = router->height + window_count - 1;
    *route = (nq_route){.row_count = row_count, .target_count = FIRST_TARGET};
    if (!add_buckets(router, 0, first_bits(row_count), 0, arena, route))
        return false;

    memset(router->targets, EMPTY_TARGET,
           ((size_t)window_count << router->height) * sizeof(uint16_t));
    nq_bucket *buckets = (nq_bucket *)route->buckets;
    for (nq_bucket *bucket = buckets; bucket < buckets + route->bucket_count; bucket++)
        if (count_bits(bucket->rows) == router->queens - 2 &&
            !add_forks(router, bucket, arena, route))
            return false;
    return true;
}
