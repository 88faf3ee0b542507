/* The join engine's vector code, compiled once per instruction set. */
#ifndef NQ_JOIN_KERNEL_KERNELS_H
#define NQ_JOIN_KERNEL_KERNELS_H

#include "join/branch.h"
#include "join/join.h"
#include "join/lists/lanes.h"
#include "join/lists/probes.h"
#include "join/lists/wanted.h"
#include "join/table.h"
#include "simd/isa.h"

/* Where lanes are enumerated. The arrays by set have an entry for every set of columns. */
typedef struct nq_lane_buffers {
    size_t capacity; /* lanes in each of the two arrays, slack apart */
    uint64_t *diagonals[2];
    uint32_t *begin_by_set, *end_by_set;
    uint8_t *listed_by_set; /* all zero between uses */
    uint16_t *needed_sets;
    nq_group *groups;
} nq_lane_buffers;

/* Lists the quarter's placements on the wanted sets of a range, in the first buffer. False if they
 * do not fit, or if asked to stop. */
typedef bool nq_list_lanes_kernel(const nq_quarter *quarter, int half_size,
                                  const nq_wanted_sets *wanted, nq_set_range range,
                                  const nq_lane_buffers *buffers, const nq_stop_flag *stop,
                                  nq_lanes *lanes);

/* Where probes are enumerated. They hold the longest list that a suffix can have. In a paired
 * quarter, a set has bit `width` too if the last queen takes its second row. */
typedef struct nq_probe_buffers {
    uint64_t *diagonals[2], *codes[2];
    uint32_t *cursor_by_set; /* all zero between uses */
    uint16_t *found_sets;
    int16_t *row_by_set; /* the caller fills it in; NO_ROW where a set is not wanted */
    nq_probes list;      /* with the arrays of the result */
} nq_probe_buffers;

/* Lists the branch's suffixes that complete a wanted set. They last until the next call. */
typedef nq_probes nq_list_probes_kernel(const nq_quarter *quarter, const nq_branch *branch,
                                        const nq_probe_buffers *buffers);

/* Which lanes outlive one more queen of the prefix: a bit for each lane. */
typedef struct nq_survivors {
    uint64_t *bits; /* with room for survivor_words(the lanes' count) */
    size_t count;
} nq_survivors;

static inline size_t survivor_words(size_t lanes)
{
    return (lanes / LANE_SLACK + 2) * (LANE_SLACK / 64);
}

/* Fills by_column[c] for each open column c of the branch's next queen. A lane survives if it does
 * not attack that square, and leaves each later queen some square too. */
typedef void nq_filter_kernel(const nq_probing *probing, const nq_branch *branch,
                              const nq_lanes *lanes, nq_survivors by_column[MAX_WIDTH]);

/* Copies the survivors, in order, to the arrays of `kept`. It may spoil GROUP_SLACK more groups. */
typedef void nq_compress_kernel(const nq_lanes *lanes, const nq_survivors *survivors,
                                nq_lanes *kept);

enum { MAX_LAYERS = 4, MAX_VECTOR_BYTES = 64 };

/* Two fields, of which the second ends with the last queen of a paired quarter. */
enum { LOOKUP_ENTRIES = MAX_WIDTH * MAX_WIDTH + MAX_WIDTH * MAX_SQUARES };

typedef struct nq_lookup {
    _Alignas(MAX_VECTOR_BYTES) uint8_t bytes[LOOKUP_ENTRIES * MAX_LAYERS * MAX_VECTOR_BYTES];
} nq_lookup;

/* A branch at which the walk ends, with the lanes that its prefix leaves. */
typedef struct nq_leaf {
    const nq_probing *probing;
    const nq_branch *branch;
    const nq_lanes *lanes;
    const nq_probes *probes;
    int layers; /* up to MAX_LAYERS, or 0 for the fastest; it changes no result */
    nq_lookup *lookup;
    const nq_table *table; /* a row for each probing set, an entry for each set of the chunk */
    uint8_t *counters;     /* a byte for each entry, at the same index */
} nq_leaf;

/* Counts each pair of a lane and a probe that share no diagonal. Counts gather in the counters,
 * which take half as much of the caches, and move on to the table only when a counter is full. */
typedef void nq_match_kernel(const nq_leaf *leaf);

/* Adds the counters to the entries. It may go on into the slack of both. */
typedef void nq_flush_kernel(const uint8_t *counters, size_t count, uint16_t *entries);

/* The sum of the products of facing entries. It leaves out those with a saturated factor, and then
 * sets *saturated. */
typedef nq_u128 nq_product_kernel(const nq_table *white, const nq_table *black,
                                  nq_set_range odd_sets, nq_set_range even_sets, bool *saturated);

struct nq_join_kernels {
    nq_list_lanes_kernel *list_lanes;
    nq_list_probes_kernel *list_cells, *list_loose_probes;
    nq_filter_kernel *filter;
    nq_compress_kernel *compress;
    nq_match_kernel *tally, *sieve;
    nq_flush_kernel *flush;
    nq_product_kernel *product;
    bool counts_bits_fast; /* one instruction counts the bits of each byte, which favours the tally
                            */
};

NQ_DECLARE_FOR_EACH_ISA(nq_join_kernels, nq_join_kernels);

#ifdef NQ_ISA
#define nq_join_list_lanes NQ_FOR_THIS_ISA(nq_join_list_lanes_for)
#define nq_join_list_cells NQ_FOR_THIS_ISA(nq_join_list_cells_for)
#define nq_join_list_loose_probes NQ_FOR_THIS_ISA(nq_join_list_loose_probes_for)
#define nq_join_sieve NQ_FOR_THIS_ISA(nq_join_sieve_for)
#define nq_join_filter NQ_FOR_THIS_ISA(nq_join_filter_for)
#define nq_join_compress NQ_FOR_THIS_ISA(nq_join_compress_for)
#define nq_join_tally NQ_FOR_THIS_ISA(nq_join_tally_for)
#define nq_join_flush NQ_FOR_THIS_ISA(nq_join_flush_for)
#define nq_join_product NQ_FOR_THIS_ISA(nq_join_product_for)
nq_list_lanes_kernel nq_join_list_lanes;
nq_list_probes_kernel nq_join_list_cells, nq_join_list_loose_probes;
nq_filter_kernel nq_join_filter;
nq_compress_kernel nq_join_compress;
nq_match_kernel nq_join_tally, nq_join_sieve;
nq_flush_kernel nq_join_flush;
nq_product_kernel nq_join_product;
#endif

#endif
