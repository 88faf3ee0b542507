/* What hwloc knows of the allowed CPUs, as plain data. */
#ifndef NQ_PLATFORM_TOPOLOGY_H
#define NQ_PLATFORM_TOPOLOGY_H

#include "nqueens.h"
#include "sum/sum.h"

/* A hardware thread. */
typedef struct nq_cpu {
    int id;       /* the system's number for it */
    int core;     /* equal for siblings */
    int sibling;  /* 0 for a core's first allowed thread */
    int slowness; /* 0 for the fastest kind of core */
} nq_cpu;

typedef struct nq_topology {
    char cpu_model[128];
    bool is_real; /* false if hwloc was told to fake a machine */
    int packages, cores, fast_cores;
    size_t level1_bytes, level2_bytes, level3_bytes; /* 0 if unknown */
    int cpu_count;
    nq_cpu cpus[]; /* in the order that workers take them: cores before siblings, fast first */
} nq_topology;

/* Takes milliseconds, so brief jobs do without. Release it with free. */
nq_status nq_topology_load(nq_topology **topology, nq_error *error);

/* Modest sizes stand in for unknown ones, and for a NULL topology. */
nq_caches nq_topology_caches(const nq_topology *topology);

/* Binds the calling thread to its hardware thread, or to all those of its core. */
bool nq_topology_pin(const nq_topology *topology, int worker, bool whole_core);

#endif
