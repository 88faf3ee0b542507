#include "benchmark/tables.h"

#include "base/error.h"
#include "sum/view.h"

/* The count of N = 28 takes as long as this many repeats of the workload. It is the core_seconds of
 * `nqueens estimate 28 -t 1` over the median_seconds of `nqueens bench --workload tables -t 1`,
 * both on one machine, and is as rough as that estimate. Measure it again whenever the join
 * engine's speed changes. */
#define REPEATS_IN_Q28 2.0e5

/* Units with 16 and with 18 white queens are two thirds of the count. These two have stars of odd
 * columns of a usual size, but few sets of even columns, so that they take seconds. */
const nq_known_unit nq_tables_units[TABLES_UNITS] = {
    {125841, 0x71f, UINT64_C(2635539087356)},
    {158859, 0x6f7, UINT64_C(252054486600)},
};

/* Any change to the units needs a new name. The signature is a hash of their keys and values,
 * and the solutions are the sum of those values. A test derives both. */
const nq_workload nq_tables_workload = {
    .name = "tables-2",
    .signature = UINT64_C(0x7c113f48f3cac241),
    .solutions = UINT64_C(2887593573956),
    .repeats_in_q28 = REPEATS_IN_Q28,
};

nq_status nq_open_tables(nq_job *job, nq_sum **sum, nq_error *error)
{
    nq_status status = nq_job_open(job, "join/2", error);
    if (status != NQ_OK)
        return status;
    nq_range ranges[TABLES_UNITS];
    for (int i = 0; i < TABLES_UNITS; i++)
        ranges[i] = (nq_range){nq_tables_units[i].number, nq_tables_units[i].number + 1};
    status = nq_view_open(job->sum, &(nq_ranges){ranges, TABLES_UNITS, TABLES_UNITS}, sum);
    return status == NQ_OK ? status : fail_plainly(error, status);
}
