/* The data that the join kernels work on.
 *
 * A colour is two quarters: its squares in even rows and in odd rows. Each is a small board of its
 * own, with ordinary diagonals, and the two meet only through those. One quarter's placements are
 * stored as bit slices, and the other's are probes that test a whole block of them in one step.
 * The outcome is a table: compatible pairs by the column sets of the two quarters.
 */
#ifndef NQ_JOIN_QUARTER_H
#define NQ_JOIN_QUARTER_H

#include <stddef.h>

#include "join/units/catalog.h"
#include "sum/sum.h"

/* No more queens than this fit on one colour's quarter. */
enum { MAX_QUEENS = 12 };

/* Rows count from the top queen's, so a quarter that only moved up or down is the same quarter. */
typedef struct nq_quarter {
    int width, queens;
    int fields; /* in a placement's code */
    uint8_t row[MAX_QUEENS];
    uint16_t open[MAX_QUEENS];
} nq_quarter;

/* A 64-bit mask of diagonals has 32 bits for each direction. The last of them is never used. */
enum { RISING, FALLING, DIRECTION_BITS = 32, NO_DIAGONAL = 31 };

static inline int diagonal_through(int direction, int row, int column)
{
    return direction == RISING ? row + column : row + MAX_WIDTH - 1 - column;
}

static inline uint64_t diagonals_through(int row, int column)
{
    return UINT64_C(1) << diagonal_through(RISING, row, column) |
           UINT64_C(1) << (DIRECTION_BITS + diagonal_through(FALLING, row, column));
}

/* The first of `width` diagonals round the middle of the queens' rows, as far as a mask allows. */
static inline int central_window(const nq_quarter *quarter, int direction, int width)
{
    int bottom = quarter->queens ? quarter->row[quarter->queens - 1] : 0;
    int top_left = diagonal_through(direction, 0, 0);
    int bottom_right = diagonal_through(direction, bottom, quarter->width - 1);
    int start = (top_left + bottom_right) / 2 + 1 - width / 2;
    return start < 0 ? 0 : start > DIRECTION_BITS - width ? DIRECTION_BITS - width : start;
}

/* A placement's code has a field for every two or three queens: their columns, as digits in base
 * `width`. A step looks each field up, so fewer fields are faster, but need larger tables. */
enum { MAX_FIELDS = 4, FIELD_QUEENS = 3, FIELD_VALUES = MAX_WIDTH * MAX_WIDTH * MAX_WIDTH };

/* A field's queens run up to the next field's first. */
static inline int first_queen(const nq_quarter *quarter, int field)
{
    return quarter->queens * field / quarter->fields;
}

/* A code has 48 bits at most. Where they suffice, a field takes 16 and holds its value times 8,
 * which an x86 address can scale to a table entry with no further instruction. */
enum { WORDS_PER_VALUE = 8 };

static inline bool fields_are_scaled(int fields)
{
    return fields < MAX_FIELDS;
}

static inline int field_bits(int fields)
{
    return fields_are_scaled(fields) ? 16 : 12;
}

/* Stands in a list of column sets for one that is to have no placements. */
enum { SKIPPED_SET = UINT16_MAX };

/* Enough bits for the index of any column set, and for that of any placement in the nursery. */
enum { SET_INDEX_BITS = 14, PLACEMENT_INDEX_BITS = 24 };

/* Kernels read and write whole vectors, up to this many words past the end of an array. */
enum { SLACK_WORDS = 8 };

/* Where placements are generated. The arrays by set have an entry for every set of columns. */
typedef struct nq_nursery {
    size_t capacity; /* placements in each of the four arrays, slack apart */
    uint64_t *diagonals[2], *codes[2];
    uint32_t *begin_by_set, *end_by_set;
    uint8_t *wanted_by_set; /* all zero between uses */
    uint16_t *wanted;
    uint32_t *start;
} nq_nursery;

/* A quarter's placements on column sets first_set to end_set - 1, fresh from the nursery. */
typedef struct nq_placements {
    int first_set, end_set;
    const uint32_t *start; /* by set - first_set, and one for the end */
    uint64_t *diagonals, *codes;
    const nq_stop_flag *stop; /* once it is set, they and what is made of them are void */
    uint64_t *spare[2];       /* each as large as the nursery's arrays */
} nq_placements;

/* From the low bits up, a probe is a code, a window on the central rising diagonals, and one on the
 * falling diagonals. */
typedef struct nq_probes {
    int first_set, end_set;
    int window_start[2], window_bits;
    uint32_t *start;
    uint64_t *probes;
} nq_probes;

enum { BLOCK_BYTES = 64, BLOCK_LANES = 8 * BLOCK_BYTES };

/* Bit slices: for each diagonal, the lanes whose placement leaves it free. A lane without a
 * placement leaves none free, so the slice of NO_DIAGONAL tells which lanes are in use. */
typedef struct nq_block {
    _Alignas(BLOCK_BYTES) uint64_t free[2 * DIRECTION_BITS][BLOCK_BYTES / 8];
} nq_block;

/* All placements in a node's blocks, and in those below it, stand on its diagonal. So a probe on
 * that diagonal skips them all. Nodes are in preorder. */
typedef struct nq_node {
    uint8_t direction, diagonal;
    uint32_t first_block, end_block, end_node;
} nq_node;

/* How a colour's matches are counted. A group is 1, 2 or 8 neighbouring lanes that share a column
 * set. Larger groups leave the tally fewer counters to add up, but share fewer diagonals. */
typedef struct nq_strategy {
    int group_lanes;
    bool sieve; /* else the tally */
} nq_strategy;

typedef struct nq_slices {
    int first_set, end_set;
    nq_strategy strategy;
    nq_node *nodes;
    nq_block *blocks;
    uint16_t *owners; /* by block and group: the index of its column set */
} nq_slices;

/* An entry that reaches SATURATED stays there, and must be recounted. */
enum { TILE = 32, SATURATED = UINT16_MAX };

/* A row per sliced column set and a column per probing one, stored in strips TILE columns wide.
 * Both dimensions are multiples of TILE. */
typedef struct nq_table {
    int rows, columns;
    uint16_t *entries;
} nq_table;

static inline int whole_tiles(int sets)
{
    return (sets + TILE - 1) / TILE * TILE;
}

static inline uint16_t *table_entry(const nq_table *table, int row, int column)
{
    size_t strip = (unsigned)column / TILE;
    return table->entries + (strip * (size_t)table->rows + (size_t)row) * TILE +
           (unsigned)column % TILE;
}

#endif
