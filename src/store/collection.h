/* Several checkpoints of one job, read as a whole. Only one input is open at a time, so there may
 * be thousands. */
#ifndef NQ_STORE_COLLECTION_H
#define NQ_STORE_COLLECTION_H

#include "store/checkpoint.h"

/* Starts zeroed, and needs closing after a failure too. */
typedef struct nq_collection {
    nq_job job; /* open once a file has named it */
    nq_job_identity identity;
    nq_runs runs;
    nq_ranges done;
    nq_u128 total;         /* of the file that was added last */
    nq_checkpoint *merged; /* all the units in one file, for the calls that need that */
} nq_collection;

/* Gathers the files' runs and which units they have finished. */
nq_status nq_collection_add_files(nq_collection *all, const char *const *paths, size_t count,
                                  nq_error *error);

/* Sets `merged`: to `output`, or without one to the only input or a temporary file. The output
 * changes in one transaction, so it gains all the units or none. After a failure, closing
 * removes an output that did not exist before. */
nq_status nq_collection_merge(nq_collection *all, const char *const *paths, size_t count,
                              const char *output, nq_error *error);

/* Adds one file's runs and units. */
nq_status nq_collection_add_file(nq_collection *all, nq_checkpoint *file, nq_error *error);

void nq_collection_close(nq_collection *all);

#endif
