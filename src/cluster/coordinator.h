/* Rank 0 of a cluster: hands out spans, and takes in finished units. */
#ifndef NQ_CLUSTER_COORDINATOR_H
#define NQ_CLUSTER_COORDINATOR_H

#include "cluster/protocol.h"

typedef struct nq_coordinator {
    nq_cluster cluster;
    nq_run_record *runs; /* one for each rank, filled as they report */
    bool started, stopping;
    int unheard, working; /* numbers of other ranks */
    int threads;          /* of those that have been heard */
    double cpu_seconds;   /* likewise */
} nq_coordinator;

/* Sends every other rank the job message. */
nq_status nq_coordinator_start(nq_coordinator *coordinator, const nq_job_identity *identity,
                               const nq_ranges *work, nq_error *error);

/* Sends the other ranks away, when there will be no job to start them on. */
void nq_coordinator_dismiss(const nq_cluster *cluster);

/* Answers the reports that are in, and gives a rank's failure as its own. No span is handed out
 * before every rank has been heard, since their lengths depend on the number of threads. */
nq_status nq_coordinator_tick(nq_coordinator *coordinator, nq_run_state *state, nq_error *error);

#endif
