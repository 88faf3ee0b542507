/* Each join kernel against a plain reference, and a benchmark of each. */
#ifndef NQ_TESTS_KERNELS_JOIN_CHECKS_H
#define NQ_TESTS_KERNELS_JOIN_CHECKS_H

#include "sample.h"

typedef struct variant {
    const char *name;
    const nq_join_kernels *kernels;
    int vector_bytes;
    bool lanes_in_planes;
} variant;

typedef struct trial {
    const variant *variant;
    sample *sample;
    int calls;      /* of the kernel */
    double seconds; /* that they took */
    size_t items;   /* that one call worked on; 0 if the sample did not suit the kernel */
} trial;

/* Calls the kernel, and says whether the reference agrees with what that leaves. */
typedef bool check_function(trial *t);

check_function check_list_lanes, check_list_cells, check_list_loose_probes;
check_function check_filter, check_compress;
check_function check_tally, check_sieve, check_flush, check_product;

double seconds_now(void);

/* Repeats the statement that follows, and times it. */
#define TIMED(t)                                                                                   \
    for (int call = ((t)->seconds = -seconds_now(), 0);                                            \
         call < (t)->calls || ((t)->seconds += seconds_now(), false); call++)

#endif
