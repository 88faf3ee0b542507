/* Where pinned workers run. */
#ifndef NQ_CLI_BENCH_PLACEMENT_H
#define NQ_CLI_BENCH_PLACEMENT_H

#include "output/exit_status.h"

#include "nqueens.h"

/* The machine's CPUs in the two orders in which workers take them. */
typedef struct cpu_orders {
    int count;
    nq_place *packed, *spread;
} cpu_orders;

/* Release them after a failure too. */
exit_status load_cpu_orders(cpu_orders *orders, int cpus);
void release_cpu_orders(cpu_orders *orders);

/* What a team of workers occupies. */
typedef struct placement {
    int cores, slow_cores; /* the first includes the second */
    int siblings;
    int numa_nodes, packages;
} placement;

placement placement_of(const cpu_orders *orders, nq_pin pin, int threads);

#endif
