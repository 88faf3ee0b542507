/* The machine and the build. */
#ifndef NQUEENS_MACHINE_H
#define NQUEENS_MACHINE_H

#include "common.h"

/* The topology covers only the CPUs that this process may use. */
typedef struct nq_machine {
    size_t struct_size;
    char cpu_model[128];
    int packages, cores, cpus;
    int fast_cores;                                    /* fewer than `cores` on a hybrid CPU */
    uint64_t level1_bytes, level2_bytes, level3_bytes; /* one data cache each; 0 if unknown */
    uint64_t memory_bytes;                             /* available now */
    double cpu_quota;                                  /* in CPUs; 0 if there is none */
    int default_threads;
    nq_kernel default_kernel;
    const char *default_threads_reason;
    const char *compiler;
    const char *build_type; /* Meson's name for it, such as "release" */
    double busy_seconds;    /* since boot, summed over the CPUs; 0 if unknown */
    int64_t numa_nodes;     /* those that are the nearest memory of some CPU */
    const char *commit;     /* of the sources; "" if they were not a git checkout */
    char host[256];         /* NQUEENS_HOST, or else the system's name for the machine */
} nq_machine;

#define NQ_MACHINE_INIT NQ_INIT(nq_machine)

NQ_API nq_status nq_describe_machine(nq_machine *machine, nq_error *error);

/* Where a pinned worker runs. Callers pass arrays of these, so this struct will never grow. */
typedef struct nq_place {
    int cpu;                      /* the system's number, as taskset takes it */
    int core, numa_node, package; /* hwloc's logical numbers */
    bool is_slow;                 /* a slower core of a hybrid CPU */
    bool is_sibling;              /* an earlier worker has another thread of this core */
} nq_place;

/* Fills in the places that `count` workers take in turn, if they are pinned in this way. */
NQ_API nq_status nq_describe_places(nq_pin pin, nq_place *places, int count, nq_error *error);

NQ_API bool nq_kernel_usable(nq_kernel kernel);
NQ_API bool nq_runtime_usable(nq_runtime runtime);

#endif
