/* Which rank owes which units.
 *
 * A unit that has left the queue is leased to one rank, and only that rank's result is recorded,
 * once. So no unit is counted twice, whoever reports it and however late.
 *
 * A silent rank keeps its leases until the queue is empty, and they then go to whoever asks. A rank
 * that comes back before that has lost nothing.
 */
#ifndef NQ_CLUSTER_LEASES_H
#define NQ_CLUSTER_LEASES_H

#include "schedule/state.h"
#include "sum/ranges.h"

typedef struct nq_lease {
    nq_ranges units;
    bool expired; /* others may take the units */
} nq_lease;

typedef struct nq_leases {
    nq_run_state *state;
    pthread_mutex_t lock;
    nq_lease *of_rank; /* rank 0's stays empty, since its workers record their own units */
    int ranks;
    bool out_of_memory; /* and so some units may be leased to nobody */
} nq_leases;

/* Fails only for want of memory. Close the leases either way. */
nq_status nq_leases_open(nq_leases *leases, nq_run_state *state, int ranks);
void nq_leases_close(nq_leases *leases);

/* Any thread may call this one. False if there is nothing to claim for now. */
bool nq_leases_claim(nq_leases *leases, int rank, nq_span *span);

/* Makes room for the workers of a rank that has joined. */
void nq_leases_add_workers(nq_leases *leases, int workers);

void nq_leases_set_expired(nq_leases *leases, int rank, bool expired);

bool nq_leases_any_expired(nq_leases *leases);

/* Records those of the units that are leased to the rank, and drops the rest. Sorts them. */
void nq_leases_settle(nq_leases *leases, int rank, nq_finished *units, size_t count);

/* NQ_ERROR_MEMORY if any call so far has lacked memory. */
nq_status nq_leases_status(nq_leases *leases);

#endif
