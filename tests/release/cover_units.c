/* A unit of cover/1 is a narrower problem, or is plainly empty. */
#include <stdlib.h>

#include "cover/cover.h"
#include "fingerprint.h"

enum { MOST_UNITS = 1 << 7 };

fingerprint cover_fingerprint(const nq_problem *problem)
{
    nq_sum *sum = NULL;
    if (nq_cover_open(problem, nq_cover_kernels_for(NQ_KERNEL_PORTABLE), &sum) != NQ_OK)
        abort();

    fingerprint print = {.unit_count = sum->unit_count, .batch_count = sum->batch_count};
    uint64_t index = 0;
    for (sample some = {sum->unit_count, MOST_UNITS, 0}; draw(&some, &index);) {
        nq_problem part;
        bool may_have_solutions = nq_cover_unit_problem(sum, index, &part);
        hash_in(&print.unit_hash, may_have_solutions);
        for (int row = 0; may_have_solutions && row < part.size; row++)
            hash_in(&print.unit_hash, part.open[row]);
    }
    for (sample some = {sum->batch_count, MOST_UNITS, 0}; draw(&some, &index);) {
        nq_batch batch = sum_batch(sum, index);
        hash_batch(&print, batch.first_unit, batch.unit_count, batch.cost);
    }
    sum_close(sum);
    return print;
}
