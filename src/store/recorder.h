/* Moves a running count's finished units into its checkpoint. This is the caller's thread's work,
 * so no worker ever waits for the disk. */
#ifndef NQ_STORE_RECORDER_H
#define NQ_STORE_RECORDER_H

#include "schedule/monitor.h"
#include "store/checkpoint.h"
#include "sum/view.h"

typedef struct nq_recorder {
    nq_checkpoint *file;
    const nq_view *work; /* the ledger's sum */
    const nq_monitor *watch;
    nq_run_record *runs; /* one for each rank */
    double next_save;
} nq_recorder;

/* Saves if that is due, and no reader is in the way. */
nq_status nq_recorder_tick(nq_recorder *recorder, nq_error *error);

nq_status nq_recorder_save(nq_recorder *recorder, nq_error *error);

#endif
