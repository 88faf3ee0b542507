#include "solve/moments.h"

#include <assert.h>
#include <stdlib.h>

typedef struct sum_range {
    int64_t least, most;
} sum_range;

/* Of a row or column from the centre, in half squares. */
static int offset(const nq_lines *lines, int line)
{
    return 2 * lines->coordinate[line] - (lines->size - 1);
}

static int ascending(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

/* What the queens' diagonals of one direction can add up to, as they are or squared. */
static sum_range diagonal_sums(const nq_lines *lines, nq_direction direction, bool squared)
{
    int values[2 * NQ_MAX_CONSTRAINED_SIZE], count = 0;
    for (int diagonal = required_lines(lines); diagonal < lines->line_count; diagonal++) {
        if (!line_length(lines, diagonal))
            continue;
        const uint16_t *line = lines->squares[*line_members(lines, diagonal)].line;
        int x = offset(lines, line[NQ_ROW]), y = offset(lines, line[NQ_COLUMN]);
        int value = direction == NQ_RISING ? x + y : x - y;
        if (line[direction] == diagonal)
            values[count++] = squared ? value * value : value;
    }
    assert(count >= lines->queens);
    qsort(values, (size_t)count, sizeof *values, ascending);
    sum_range range = {0, 0};
    for (int i = 0; i < lines->queens; i++) {
        range.least += values[i];
        range.most += values[count - 1 - i];
    }
    return range;
}

static bool contains(sum_range range, int64_t sum)
{
    return range.least <= sum && sum <= range.most;
}

bool nq_moments_are_reachable(const nq_lines *lines)
{
    int64_t rows = 0, columns = 0, squares = 0;
    for (int i = 0; i < lines->queens; i++) {
        int x = offset(lines, i), y = offset(lines, lines->queens + i);
        rows += x;
        columns += y;
        squares += 2 * (x * x + y * y);
    }
    sum_range rising = diagonal_sums(lines, NQ_RISING, true);
    sum_range falling = diagonal_sums(lines, NQ_FALLING, true);
    return contains(diagonal_sums(lines, NQ_RISING, false), rows + columns) &&
           contains(diagonal_sums(lines, NQ_FALLING, false), rows - columns) &&
           contains((sum_range){rising.least + falling.least, rising.most + falling.most}, squares);
}
