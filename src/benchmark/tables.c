#include "benchmark/tables.h"

#include "base/error.h"
#include "sum/view.h"

/* The count of N = 28 takes as long as this many repeats of the workload. It is the core_seconds of
 * `nqueens estimate 28 -t 1` over the median_seconds of `nqueens bench --workload tables -t 1`,
 * both on one idle machine. Measure it again whenever the join engine's speed changes. */
#define REPEATS_IN_Q28 2.7e5

/* Units with 18 and with 16 white queens make up most of the count's estimated cost. The first kind
 * has the longest lists and is sieved; the second has larger tables and is tallied. The engine of
 * release 1.0, which fills its tables by another method, gives the same values. */
const nq_known_unit nq_tables_units[TABLES_UNITS] = {
    {76000, 0xa4f1f6f, UINT64_C(62439321576)},
    {205000, 0x2bc6c77, UINT64_C(4508438284300)},
};

/* Any change to the units needs a new name. The signature is a hash of their white rows and values,
 * and the solutions are the sum of those values. A test derives both. */
const nq_workload nq_tables_workload = {
    .name = "tables-1",
    .signature = UINT64_C(0x460c4e3006ab1039),
    .solutions = UINT64_C(4570877605876),
    .repeats_in_q28 = REPEATS_IN_Q28,
};

nq_status nq_open_tables(nq_job *job, nq_sum **sum, nq_error *error)
{
    nq_status status = nq_job_open(job, "join/1", error);
    if (status != NQ_OK)
        return status;
    nq_range ranges[TABLES_UNITS];
    for (int i = 0; i < TABLES_UNITS; i++)
        ranges[i] = (nq_range){nq_tables_units[i].number, nq_tables_units[i].number + 1};
    status = nq_view_open(job->sum, &(nq_ranges){ranges, TABLES_UNITS, TABLES_UNITS}, sum);
    return status == NQ_OK ? status : fail_plainly(error, status);
}
