#include "join/tiles/workspace.h"

static size_t choose(int count, int chosen)
{
    size_t ways = 1;
    for (int i = 0; i < chosen; i++)
        ways = ways * (size_t)(count - i) / (size_t)(i + 1);
    return ways;
}

/* Of one window of a colour. The fullest sets have the most pairs to be finished by. */
static size_t most_route_bytes(int height)
{
    const int queens = height / 2 + 1;
    const size_t sets = choose(height, height / 2);
    return (sizeof(nq_bucket) << height) + (sets + 4 * LINE_ENTRIES) * sizeof(uint16_t) +
           sets * (choose(queens, 2) / 2 + (size_t)queens) * sizeof(nq_fork);
}

static void carve(const nq_tiles_sum *join, nq_carver *carver, nq_tile_workspace *work)
{
    const int size = join->units.ranking.size, height = half_width(size, ODD);
    const size_t turns = (size_t)turn_count(size), sets = choose(height, height / 2);
    nq_carve(carver, 1, sizeof *work);
    work->router = nq_router_carve(carver, height);
    /* A colour has a route for each length of run, and a further window adds only about half a
     * route. So its routes come to less than one for every two turns. */
    work->routes = (nq_arena){.capacity = (turns + 1) * most_route_bytes(height)};
    work->routes.memory = nq_carve(carver, work->routes.capacity, 1);
    const size_t targets = FIRST_TARGET + sets * (turns > 1 ? MAX_WINDOWS : 1);
    work->growth_memory = nq_growth_memory_carve(carver, &join->tuning.star,
                                                 targets < MAX_TARGETS ? targets : MAX_TARGETS);

    /* A tile needs a strip for each of its profiles, and does better with some to spare. */
    const size_t least = (size_t)(most_star_sets(size, EVEN) * most_star_sets(size, ODD)) * turns *
                         (sets + 3 * LINE_ENTRIES);
    const size_t budget = join->tuning.budget_bytes, used = carver->used + (size_t)4 * CACHE_LINE;
    const size_t spare = budget > used ? (budget - used) / 2 / sizeof(uint16_t) : 0;
    const size_t useful = turns > 1 ? least * 3 / 2 : least;
    work->strip_room = spare < least ? least : spare < useful ? spare : useful;
    for (int colour = WHITE; colour <= BLACK; colour++)
        work->strips[colour] = nq_carve(carver, work->strip_room, sizeof(uint16_t));
}

size_t nq_tile_workspace_bytes(const nq_tiles_sum *join)
{
    nq_tile_workspace measured = {0};
    carve(join, &measured.carver, &measured);
    return measured.carver.used;
}

nq_status nq_tile_workspace_enter(nq_tile_workspace *work, const nq_tiles_sum *join,
                                  const nq_star_unit *unit)
{
    if (!work->carver.memory) {
        work->carver.memory = (char *)work;
        carve(join, &work->carver, work);
    }
    nq_guard_gaps(&work->carver, true);
    if (!work->has_rows || work->key != unit->key) {
        work->key = unit->key;
        work->has_rows = nq_key_rows_make(unit, join->units.ranking.size, &work->router,
                                          work->routes, &work->rows);
    }
    return work->has_rows ? NQ_OK : NQ_ERROR_MEMORY;
}

void nq_tile_workspace_leave(const nq_tile_workspace *work)
{
    nq_guard_gaps(&work->carver, false);
}
