/* Why a machine scores as it does: what it did during a call, and how it is set up. */
#ifndef NQUEENS_METER_H
#define NQUEENS_METER_H

#include "count.h"

/* What this machine cannot measure is NAN. */
typedef struct nq_usage {
    size_t struct_size;
    double peak_memory_bytes;      /* resident, of the whole process */
    double huge_page_share;        /* of its memory; NAN unless the call asked for huge pages */
    double clock_hz;               /* the mean of samples that workers took between work units */
    double instructions_per_cycle; /* this and the next leave out the kernel's work */
    double cache_misses;           /* of the last level */
    double joules;                 /* of all the CPU packages, whatever they worked for */
} nq_usage;

#define NQ_USAGE_INIT NQ_INIT(nq_usage)

/* A meter measures one count or workload at a time: start it, make the call with the meter in its
 * nq_options, and read it. Do all of that on the thread that opened it. */
NQ_API nq_status nq_meter_open(nq_meter **meter, nq_error *error);

/* Also resets the system's record of the process's peak memory. */
NQ_API void nq_meter_start(nq_meter *meter);
NQ_API nq_status nq_meter_read(nq_meter *meter, nq_usage *usage, nq_error *error);
NQ_API void nq_meter_close(nq_meter *meter);

typedef struct nq_conditions {
    size_t struct_size;
    /* Each is "" if the system does not say. */
    char governor[32];       /* of the calling thread's CPU */
    const char *boost, *smt; /* "on" or "off" */
    const char *huge_pages;  /* the policy for transparent ones: "always", "madvise" or "never" */
    /* Why the meter cannot measure it, and how to allow it. "" if it can. */
    const char *clock_obstacle, *counters_obstacle, *energy_obstacle;
} nq_conditions;

#define NQ_CONDITIONS_INIT NQ_INIT(nq_conditions)

NQ_API nq_status nq_meter_conditions(const nq_meter *meter, nq_conditions *conditions,
                                     nq_error *error);

#endif
