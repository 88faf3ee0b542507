/* A run's state, which its workers share: the queue that they claim from, and what they have
 * finished. */
#ifndef NQ_SCHEDULE_STATE_H
#define NQ_SCHEDULE_STATE_H

#include <pthread.h>

#include "schedule/monitor.h"
#include "schedule/queue.h"

typedef struct nq_finished {
    nq_u128 value;
    uint64_t unit;
    uint64_t rank; /* of the process that counted it; 0 is this one */
    double effort, cpu_seconds;
} nq_finished;

typedef struct nq_finished_list {
    nq_finished *units;
    size_t count, capacity;
} nq_finished_list;

typedef struct nq_run_totals {
    nq_u128 total;
    uint64_t units;
    double effort, cpu_seconds;
} nq_run_totals;

/* What earlier runs did of the same job. Progress goes on from there. */
typedef struct nq_earlier_runs {
    uint64_t units;
    double effort, seconds, cpu_seconds;
} nq_earlier_runs;

typedef struct nq_run_state {
    nq_monitor *monitor;
    nq_earlier_runs earlier;
    pthread_mutex_t lock;
    nq_queue queue;
    double total_effort;
    nq_run_totals totals;
    /* With that of unfinished units so far. Only the monitor's thread uses it. */
    double effort_begun;
    bool keeps_units; /* until they are taken */
    nq_finished_list kept;
} nq_run_state;

/* Until the state is closed, the monitor measures progress by it. */
void nq_state_open(nq_run_state *state, const nq_sum *sum, int workers, bool keeps_units,
                   nq_monitor *monitor);
void nq_state_close(nq_run_state *state);

/* Makes room for the workers of other processes. Spans are shorter from then on. */
void nq_state_add_workers(nq_run_state *state, int workers);

/* Any thread may call the rest. */

bool nq_state_claim(nq_run_state *state, nq_span *span);

/* Fails only for want of memory, and then records nothing. */
nq_status nq_state_record(nq_run_state *state, const nq_finished *unit);

nq_run_totals nq_state_totals(nq_run_state *state);

/* The units recorded since the last call. The caller frees them. */
nq_finished_list nq_state_take(nq_run_state *state);

/* Keeps copies of taken units for the next taker, as far as memory allows. */
void nq_state_put_back(nq_run_state *state, nq_finished_list list);

/* A total is given only if every unit is in it. */
nq_status nq_state_total(nq_run_state *state, nq_u128 *total, nq_error *error);

#endif
