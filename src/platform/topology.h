/* What hwloc knows of the allowed CPUs, as plain data. */
#ifndef NQ_PLATFORM_TOPOLOGY_H
#define NQ_PLATFORM_TOPOLOGY_H

#include "nqueens.h"
#include "sum/sum.h"

/* A hardware thread. */
typedef struct nq_cpu {
    int id;                 /* the system's number for it */
    int core;               /* equal for siblings */
    int package, numa_node; /* hwloc's logical numbers; the node is the nearest one */
    int sibling;            /* 0 for a core's first allowed thread */
    int slowness;           /* 0 for the fastest cores */
    int spread_worker;      /* the worker that takes it under NQ_PIN_SPREAD */
} nq_cpu;

typedef struct nq_topology {
    char cpu_model[128];
    bool is_real; /* false if hwloc was told to fake a machine */
    int packages, numa_nodes, cores, fast_cores;
    size_t level1_bytes, level2_bytes, level3_bytes; /* 0 if unknown */
    int cpu_count;
    /* In the order that workers take them unless they are spread: cores before siblings, fast ones
     * first, and then node by node. */
    nq_cpu cpus[];
} nq_topology;

/* Takes milliseconds, so brief jobs do without. Release it with free. */
nq_status nq_topology_load(nq_topology **topology, nq_error *error);

/* Modest sizes stand in for unknown ones, and for a NULL topology. */
nq_caches nq_topology_caches(const nq_topology *topology);

/* The hardware thread that this worker takes. More workers than CPUs go round again. */
const nq_cpu *nq_topology_cpu_of(const nq_topology *topology, int worker, nq_pin pin);

/* Binds the calling thread to that hardware thread, or with NQ_PIN_CORES to all of its core. */
bool nq_topology_pin(const nq_topology *topology, int worker, nq_pin pin);

#endif
