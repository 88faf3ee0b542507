/* Rank 0 of a cluster: hands out spans, takes in finished units, and notices silent ranks. */
#ifndef NQ_CLUSTER_COORDINATOR_H
#define NQ_CLUSTER_COORDINATOR_H

#include "cluster/leases.h"
#include "cluster/protocol.h"

/* What rank 0 knows of another rank. */
typedef struct nq_peer {
    bool joined; /* it has sent a report */
    bool silent, dismissed;
    double last_heard; /* by the listening clock */
} nq_peer;

typedef struct nq_coordinator {
    nq_cluster cluster;
    nq_run_record *runs; /* one for each rank, filled as they join */
    nq_peer *peers;      /* likewise */
    nq_leases leases;
    uint64_t count_id;
    nq_listening_clock clock;
    double patience; /* the seconds after which a rank is silent */
    bool stopping;
    int unheard, working; /* ranks yet to join, and yet to be dismissed; silent ones are neither */
    int threads;          /* of the other ranks */
    double cpu_seconds;   /* likewise */
} nq_coordinator;

/* Sends every other rank the job message. `work` lists the units of the state's sum, and `runs` has
 * room for every rank. Close the coordinator after a failure too. */
nq_status nq_coordinator_open(nq_coordinator *self, const nq_cluster *cluster, nq_run_state *state,
                              const nq_job_identity *identity, const nq_ranges *work,
                              nq_run_record *runs, nq_error *error);

/* Answers the reports that are in, and gives a rank's failure as its own. No span is handed out
 * while a rank is unheard, since their lengths depend on the number of threads. */
nq_status nq_coordinator_tick(nq_coordinator *self, nq_error *error);

/* From now on, ticks tell the ranks to stop. If the count is unfinished, someone is waiting for its
 * end, so less silence is put up with. */
void nq_coordinator_stop(nq_coordinator *self, bool unfinished);

/* Dismisses the ranks that are left. */
void nq_coordinator_close(nq_coordinator *self);

/* Sends the other ranks away, when there will be no job to start them on. */
void nq_coordinator_dismiss(const nq_cluster *cluster);

#endif
