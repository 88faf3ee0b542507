/* Each step places a whole orbit: a queen and its images under the turn. It fills the free row of
 * the top half that is nearest to the middle, where queens attack the most.
 *
 * The mirror image of a symmetric solution is another one, so the first queen keeps to the left
 * half and counts twice. A unit's number, in base STRIDE, gives the first few queens' columns
 * modulo STRIDE.
 */
#include "search/symmetric.h"

#include <stdlib.h>

#include "board/symmetry.h"

enum { STRIDE = 4, FIRST_PARTITION = 0x11111111, MAX_STEPS = NQ_MAX_SIZE / 2 };

/* The lines that some queens hold. */
typedef struct lines {
    uint32_t rows, columns;
    uint64_t rising;  /* by row + column */
    uint64_t falling; /* by column - row + NQ_MAX_SIZE */
} lines;

typedef struct symmetric_sum {
    nq_sum sum;
    int size, split_steps;
    nq_turn turn;
    uint64_t unit_cost;
    uint32_t peaceful[MAX_STEPS]; /* per row, the squares whose orbit does not attack itself */
    lines orbits[MAX_STEPS][NQ_MAX_SIZE];
} symmetric_sum;

typedef struct unit_search {
    const symmetric_sum *symmetric;
    const nq_stop_flag *stop;
    uint32_t top_half;
    uint32_t allowed[MAX_STEPS + 1]; /* columns, per step */
} unit_search;

static nq_square turned(nq_square from, int size, nq_turn turn)
{
    return image_of_square(from, size, turn == NQ_HALF_TURN ? TURN_BY_HALF : TURN_BY_QUARTER);
}

static lines lines_through(nq_square queen)
{
    return (lines){UINT32_C(1) << queen.row, UINT32_C(1) << queen.column,
                   UINT64_C(1) << (queen.row + queen.column),
                   UINT64_C(1) << (queen.column - queen.row + NQ_MAX_SIZE)};
}

static lines united(lines a, lines b)
{
    return (lines){a.rows | b.rows, a.columns | b.columns, a.rising | b.rising,
                   a.falling | b.falling};
}

static uint32_t attacked_in_row(lines held, int row)
{
    return held.columns | (uint32_t)(held.rising >> row | held.falling >> (NQ_MAX_SIZE - row));
}

/* Returns false if the orbit attacks itself. */
static bool trace_orbit(nq_square queen, int size, nq_turn turn, lines *orbit)
{
    *orbit = (lines){0};
    for (unsigned i = 0; i < turn; i++, queen = turned(queen, size, turn)) {
        if (has_bit(orbit->rows, queen.row) ||
            has_bit(attacked_in_row(*orbit, queen.row), queen.column))
            return false;
        *orbit = united(*orbit, lines_through(queen));
    }
    return true;
}

/* On a board of odd size, every symmetric solution has a queen in the centre. */
static lines centre_of(int size)
{
    return size % 2 ? lines_through((nq_square){size / 2, size / 2}) : (lines){0};
}

/* Only the centre can be an orbit of its own. */
static bool size_has_none(int size, nq_turn turn)
{
    return size % (int)turn > 1;
}

static unit_search start_unit(const nq_sum *sum, uint64_t unit, const nq_stop_flag *stop)
{
    const symmetric_sum *symmetric = (const symmetric_sum *)sum;
    unit_search search = {symmetric, stop, first_bits(symmetric->size / 2), {0}};
    for (int step = 0; step <= MAX_STEPS; step++, unit /= STRIDE)
        search.allowed[step] =
            step < symmetric->split_steps ? (uint32_t)FIRST_PARTITION << unit % STRIDE : UINT32_MAX;
    search.allowed[0] &= first_bits(symmetric->size / 2);
    return search;
}

static nq_status finish_unit(const unit_search *search, uint64_t solutions, nq_u128 *value)
{
    *value = (nq_u128)solutions * (search->symmetric->size > 1 ? 2 : 1);
    return stop_requested(search->stop) ? NQ_CANCELLED : NQ_OK;
}

/* All orbits hold symmetric sets of lines, so if one queen of an orbit is safe, they all are.
 * 64 bits suffice: size 32 has under 2^38 such solutions. */
static inline uint64_t count_from(const unit_search *search, int step, lines held)
{
    uint32_t free_rows = search->top_half & ~held.rows;
    if (!free_rows)
        return 1;
    const symmetric_sum *symmetric = search->symmetric;
    int row = highest_bit(free_rows);
    uint32_t open = symmetric->peaceful[row] & search->allowed[step] & ~attacked_in_row(held, row);
    uint64_t solutions = 0;
    for (; open && !stop_requested(search->stop); open &= open - 1)
        solutions +=
            count_from(search, step + 1, united(held, symmetric->orbits[row][lowest_bit(open)]));
    return solutions;
}

static nq_status count_unit(const nq_sum *sum, void *scratch, const nq_assignment *assignment,
                            nq_u128 *value)
{
    (void)scratch;
    unit_search search = start_unit(sum, assignment->unit, assignment->stop);
    lines centre = centre_of(search.symmetric->size);
    return finish_unit(&search, count_from(&search, 0, centre), value);
}

/* Places the queens one at a time on a problem, without the tables. */
static uint64_t recount_from(const unit_search *search, int step, uint32_t free_rows,
                             const nq_problem *problem)
{
    if (!free_rows)
        return 1;
    uint64_t solutions = 0;
    int row = highest_bit(free_rows);
    uint32_t open = problem->open[row] & search->allowed[step];
    for (; open && !stop_requested(search->stop); open &= open - 1) {
        nq_problem child = *problem;
        nq_square queen = {row, lowest_bit(open)};
        uint32_t rows = free_rows;
        unsigned placed = 0;
        for (; placed < search->symmetric->turn && has_bit(child.open[queen.row], queen.column);
             placed++, queen = turned(queen, problem->size, search->symmetric->turn)) {
            nq_problem_fix_queen(&child, queen.row, queen.column);
            rows &= ~(UINT32_C(1) << queen.row);
        }
        if (placed == search->symmetric->turn)
            solutions += recount_from(search, step + 1, rows, &child);
    }
    return solutions;
}

static nq_status recount_unit(const nq_sum *sum, uint64_t unit, const nq_stop_flag *stop,
                              nq_u128 *value)
{
    unit_search search = start_unit(sum, unit, stop);
    int size = search.symmetric->size;
    nq_problem problem = nq_problem_empty_board(size);
    if (size % 2)
        nq_problem_fix_queen(&problem, size / 2, size / 2);
    return finish_unit(&search, recount_from(&search, 0, search.top_half, &problem), value);
}

static nq_batch batch(const nq_sum *sum, uint64_t index)
{
    return (nq_batch){.first_unit = index,
                      .unit_count = 1,
                      .cost = ((const symmetric_sum *)sum)->unit_cost,
                      .repeats = sum->batch_count - 1 - index};
}

static void close_sum(nq_sum *sum)
{
    free(sum);
}

static const nq_sum_methods methods = {batch, count_unit, recount_unit, close_sum};

/* A fit to measured times. Like the split, it is part of the definition. */
static uint64_t estimate_nanoseconds(nq_turn turn, int steps)
{
    uint64_t nanoseconds = turn == NQ_HALF_TURN ? 6 : 250;
    for (int step = 1; step <= steps; step++)
        nanoseconds = nanoseconds * (uint64_t)(step + 1) * 3 / 4;
    return nanoseconds;
}

nq_status nq_symmetric_open(int size, nq_turn turn, nq_sum **sum)
{
    symmetric_sum *symmetric = calloc(1, sizeof *symmetric);
    if (!symmetric)
        return NQ_ERROR_MEMORY;
    symmetric->size = size;
    symmetric->turn = turn;
    for (int row = 0; row < size / 2; row++)
        for (int column = 0; column < size; column++)
            if (trace_orbit((nq_square){row, column}, size, turn, &symmetric->orbits[row][column]))
                symmetric->peaceful[row] |= UINT32_C(1) << column;

    /* Units leave the last few steps whole. */
    int steps = size / (int)turn, whole_steps = turn == NQ_HALF_TURN ? 7 : 5;
    symmetric->split_steps = steps > whole_steps ? steps - whole_steps : 0;
    uint64_t units = 1;
    for (int step = 0; step < symmetric->split_steps; step++)
        units *= STRIDE;
    symmetric->unit_cost = 1 + estimate_nanoseconds(turn, steps) / units;
    if (size_has_none(size, turn))
        units = 0;
    symmetric->sum = (nq_sum){.methods = &methods,
                              .definition = turn == NQ_HALF_TURN ? "half-turn/1" : "quarter-turn/1",
                              .unit_count = units,
                              .batch_count = units};
    *sum = &symmetric->sum;
    return NQ_OK;
}

void nq_fix_orbits(nq_problem *problem, nq_turn turn)
{
    const int size = problem->size;
    if (size_has_none(size, turn))
        problem->open[0] = 0;
    if (size % 2)
        nq_problem_fix_queen(problem, size / 2, size / 2);
    for (int row = 0; row < size; row++) {
        if (count_bits(problem->open[row]) != 1)
            continue;
        nq_square queen = {row, lowest_bit(problem->open[row])};
        for (unsigned i = 0; i < turn; i++, queen = turned(queen, size, turn))
            nq_problem_fix_queen(problem, queen.row, queen.column);
    }
}

typedef struct orbit_listing {
    int size;
    nq_turn turn;
    const nq_stop_flag *stop;
    nq_solution_sink *sink;
    void *context;
    uint32_t open[MAX_STEPS]; /* per row, the squares whose whole orbit is open and at peace */
    lines orbits[MAX_STEPS][NQ_MAX_SIZE];
    uint8_t columns[NQ_MAX_SIZE];
} orbit_listing;

/* Unlike the count, this fills the rows from the top, so that the boards come in order. */
static void list_from(orbit_listing *list, lines held)
{
    uint32_t free_rows = first_bits(list->size / 2) & ~held.rows;
    if (!free_rows) {
        list->sink(list->columns, list->context);
        return;
    }
    int row = lowest_bit(free_rows);
    uint32_t open = list->open[row] & ~attacked_in_row(held, row);
    for (; open && !stop_requested(list->stop); open &= open - 1) {
        nq_square queen = {row, lowest_bit(open)};
        for (unsigned i = 0; i < list->turn; i++, queen = turned(queen, list->size, list->turn))
            list->columns[queen.row] = (uint8_t)queen.column;
        list_from(list, united(held, list->orbits[row][lowest_bit(open)]));
    }
}

static bool orbit_is_open(const nq_problem *problem, nq_square queen, nq_turn turn)
{
    for (unsigned i = 0; i < turn; i++, queen = turned(queen, problem->size, turn))
        if (!has_bit(problem->open[queen.row], queen.column))
            return false;
    return true;
}

void nq_symmetric_list(const nq_problem *problem, nq_turn turn, const nq_stop_flag *stop,
                       nq_solution_sink *sink, void *context)
{
    const int size = problem->size, middle = size / 2;
    if (size_has_none(size, turn) || (size % 2 && !has_bit(problem->open[middle], middle)))
        return;
    orbit_listing list = {
        .size = size, .turn = turn, .stop = stop, .sink = sink, .context = context};
    for (int row = 0; row < middle; row++)
        for (uint32_t open = problem->open[row]; open; open &= open - 1) {
            nq_square queen = {row, lowest_bit(open)};
            if (orbit_is_open(problem, queen, turn) &&
                trace_orbit(queen, size, turn, &list.orbits[row][queen.column]))
                list.open[row] |= open & -open;
        }
    list.columns[middle] = (uint8_t)middle;
    list_from(&list, centre_of(size));
}
