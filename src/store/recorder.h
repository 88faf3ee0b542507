/* Moves a running count's finished units into its checkpoint. This is the caller's thread's work,
 * so no worker ever waits for the disk. */
#ifndef NQ_STORE_RECORDER_H
#define NQ_STORE_RECORDER_H

#include "schedule/state.h"
#include "store/checkpoint.h"

typedef struct nq_recorder {
    nq_checkpoint *file;
    nq_run_state *state; /* its sum is a view of the job's */
    nq_run_record *runs; /* one for each rank */
    double next_save;
} nq_recorder;

/* Saves if that is due, and no reader is in the way. */
nq_status nq_recorder_tick(nq_recorder *recorder, nq_error *error);

nq_status nq_recorder_save(nq_recorder *recorder, nq_error *error);

#endif
