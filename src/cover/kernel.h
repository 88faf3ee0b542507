/* What the cover engine compiles once per instruction set. */
#ifndef NQ_COVER_KERNEL_H
#define NQ_COVER_KERNEL_H

#include "cover/cover.h"
#include "simd/isa.h"

/* A line is a row or a column. Rows are numbered from 0, and columns from NQ_MAX_SIZE. */
enum { FIRST_COLUMN_LINE = NQ_MAX_SIZE, LINES = 2 * NQ_MAX_SIZE };

/* A board with some queens on it. Each open square is held twice: in its row and in its column. */
typedef struct nq_cover_node {
    _Alignas(64) uint32_t open[LINES]; /* of a row, the columns; of a column, the rows */
    uint64_t unfilled;                 /* the lines that lack a queen; none in a solution */
    /* The unfilled line with the fewest open squares. Among equals it is the one nearest to the
     * middle of the board, where queens attack the most, and then the one numbered lowest. */
    int tightest;
    int size;
    uint8_t columns[NQ_MAX_SIZE]; /* of each filled row's queen */
} nq_cover_node;

struct nq_cover_kernels {
    size_t scratch_bytes;

    /* Both return false if a line is left without an open square. The second puts a queen on an
     * open square of a line. */
    bool (*start)(const nq_problem *problem, nq_cover_node *root);
    bool (*place)(const nq_cover_node *parent, int line, int square, nq_cover_node *child);

    /* As nq_cover_search. */
    uint64_t (*search)(const nq_problem *problem, const nq_cover_task *task);
};

NQ_DECLARE_FOR_EACH_ISA(nq_cover_kernels, nq_cover_kernels);

#endif
