/* The inner loops of the star join. star/growth.c has the design.
 *
 * Rows and columns are those of a quarter, so neighbours are two apart on the board. The diagonals
 * of one colour are numbered modulo 32, which tells apart all that cross any one board.
 */
#ifndef NQ_JOIN_STAR_KERNEL_KERNELS_H
#define NQ_JOIN_STAR_KERNEL_KERNELS_H

#include "join/geometry/halves.h"
#include "join/tables/table.h"

/* A growth's rows are those of up to this many overlapping quarters, each a row below the last. */
enum { MAX_WINDOWS = 8, MAX_OPEN_ROWS = MAX_WIDTH + MAX_WINDOWS - 1 };

/* The square in a column's row r lies on the diagonals `rising` + r and `falling` + r. The next
 * column has `rising` + 1 and `falling` - 1. */
typedef struct nq_column {
    uint32_t rising, falling;
} nq_column;

/* A state is a placement, as the diagonals that it leaves free: a word in each of two planes. A
 * state of zeros is dead, and pads a list. */
typedef struct nq_states {
    uint32_t *rising, *falling;
    size_t count;
} nq_states;

static inline nq_states states_from(nq_states all, size_t first, size_t count)
{
    return (nq_states){all.rising + first, all.falling + first, count};
}

/* So many states are sliced into one word for each diagonal. */
enum { LAYER_STATES = 32 };

/* Kernels read and write up to this many states past the end of a list. */
enum { STATE_SLACK = 4 * LAYER_STATES };

/* Listing the lanes */

enum { MAX_LISTED_QUEENS = 8, MAX_LISTED_STATES = 40320 }; /* their orders */
enum { LISTING_WORDS = 6 * (MAX_LISTED_STATES + STATE_SLACK) };

/* Queens still to place, in exactly these rows and columns. */
typedef struct nq_seed {
    uint32_t rising, falling; /* the diagonals that are free */
    uint32_t rows;
    const nq_column *columns; /* as many as there are rows */
} nq_seed;

/* Appends the state of each way to place them. `work` has LISTING_WORDS. */
typedef void nq_list_states_kernel(nq_seed seed, uint32_t *work, nq_states *lanes);

/* Growing and finishing */

/* The states in which the base's first queens take exactly these rows. */
typedef struct nq_bucket {
    uint32_t rows;
    uint32_t next_rows;  /* where any later queen may stand */
    uint32_t fork_count; /* if the base is complete */
} nq_bucket;

/* Two ways to give the last two queens their rows. They share the hub, to save loading it twice. */
typedef struct nq_fork {
    uint16_t targets[2]; /* the table's rows for those two sets of rows */
    uint8_t hub, ends[2], distances[2];
} nq_fork;

/* The sets of rows that a growth visits. For any row r, the buckets that have r come in the same
 * order as those buckets without r. That lets a queue for each row carry the states between them.
 */
typedef struct nq_route {
    const nq_bucket *buckets; /* the first has no rows */
    const nq_fork *forks;     /* those of each bucket in turn */
    size_t bucket_count, target_count;
    int row_count;
} nq_route;

/* The most pairs that a vector holds, and the stretch of columns that they must lie in. */
enum { MAX_PASS_PAIRS = 16, PASS_COLUMNS = 16 };

enum { FEWEST_PASS_PAIRS = 4 }; /* of a vector, or of one of its folds */

/* Pairs of columns for the last two queens, which are counted side by side in one vector. Two
 * passes share each 32 bits of a table's row, the even one in the low half:
 *
 *     a row    | pass 0, pair 0 | pass 1, pair 0 | pass 0, pair 1 | ... | pass 2, pair 0 | ...
 */
typedef struct nq_pass {
    _Alignas(64) uint32_t firsts[MAX_PASS_PAIRS], seconds[MAX_PASS_PAIRS]; /* from `origin` on */
    /* By the distance of two rows: what moves a count to the pass's half, or 0 in the pairs whose
     * queens would attack each other. */
    uint32_t factors[MAX_WIDTH][MAX_PASS_PAIRS];
    nq_column origin;
    /* With few pairs, a vector is folded: it has them two or four times over, for so many layers.
     */
    int folds;
} nq_pass;

typedef struct nq_finishing {
    const nq_pass *passes;
    int pass_count;
    nq_table table; /* a row for each target */
} nq_finishing;

/* Adds the completions of a bucket's states, which are padded to whole layers, to the table. */
typedef void nq_finish_kernel(const nq_finishing *finishing, nq_states states, nq_bucket bucket,
                              const nq_fork *forks);

/* A bucket is scattered in blocks. A queue's page holds at least one, with its length and slack. */
enum { BLOCK_STATES = 32 * LAYER_STATES, FEWEST_PAGE_STATES = 1 + BLOCK_STATES + STATE_SLACK };

typedef struct nq_growth {
    const nq_route *route;
    nq_column base[MAX_QUEENS];
    int base_count;
    bool looks_ahead; /* drops the states that leave one of the next columns no free square */
    nq_finishing finishing;
    /* Memory to work in. The bucket's `count` is its room, without the slack. */
    nq_states bucket, pool;
    uint32_t page_states; /* of the queues, which take their pages from the pool */
} nq_growth;

/* Adds all completions of the lanes to the table, and returns the states in all the buckets.
 * Returns 0 if they outgrow the memory, which leaves only some in the table. */
typedef size_t nq_grow_kernel(const nq_growth *growth, nq_states lanes);

/* Spreading */

/* For each entry e of a row with a strip: strips[e][offset + i] becomes entry e of row targets[i].
 * The others' are NULL. `count` is a multiple of LINE_ENTRIES. */
typedef void nq_spread_kernel(const nq_table *table, const uint16_t *targets, size_t count,
                              uint16_t *const *strips, size_t offset);

typedef struct nq_star_kernels {
    nq_list_states_kernel *list_states;
    nq_grow_kernel *grow;
    nq_finish_kernel *finish;
    nq_spread_kernel *spread;
    nq_product_kernel *product;
    int pass_pairs;
} nq_star_kernels;

NQ_DECLARE_FOR_EACH_ISA(nq_star_kernels, nq_star_kernels);

#ifdef NQ_ISA
#define nq_star_list_states NQ_FOR_THIS_ISA(nq_star_list_states_for)
#define nq_star_grow NQ_FOR_THIS_ISA(nq_star_grow_for)
#define nq_star_finish NQ_FOR_THIS_ISA(nq_star_finish_for)
#define nq_star_spread NQ_FOR_THIS_ISA(nq_star_spread_for)
nq_list_states_kernel nq_star_list_states;
nq_grow_kernel nq_star_grow;
nq_finish_kernel nq_star_finish;
nq_spread_kernel nq_star_spread;
#endif

/* The diagonals through a square. */
static inline uint32_t crossing_bit(uint32_t through_row_0, int row)
{
    return UINT32_C(1) << (through_row_0 + (uint32_t)row) % 32;
}

#endif
