/* Checkpoint files: a job, the runs that worked on it, and their results.
 * docs/checkpoint-format.md gives the format. Every row is verified as it is read. */
#ifndef NQ_STORE_CHECKPOINT_H
#define NQ_STORE_CHECKPOINT_H

#include "job/identity.h"
#include "store/database.h"
#include "store/results.h"
#include "store/runs.h"
#include "sum/ranges.h"

typedef struct nq_checkpoint {
    nq_database db;
    nq_job_identity identity; /* unless db.is_empty */
    int format;               /* likewise */
    int64_t job_checksum;
    nq_runs runs; /* results of runs that began after the file was opened are not seen */
} nq_checkpoint;

/* Opening never migrates a file. There is nothing to close after a failure. */
nq_status nq_checkpoint_open(const char *path, nq_access access, nq_checkpoint **file,
                             nq_error *error);
void nq_checkpoint_close(nq_checkpoint *file); /* takes NULL too */

/* Makes an empty file a checkpoint. */
nq_status nq_checkpoint_create(nq_checkpoint *file, const nq_job_identity *identity,
                               nq_error *error);

/* Writing */

/* As nq_database_begin. A file of an older format is first migrated, in a transaction of its own.
 */
nq_status nq_checkpoint_begin(nq_checkpoint *file, bool patient, nq_error *error);

/* As nq_runs_add, in the file. */
nq_status nq_checkpoint_add_run(nq_checkpoint *file, const nq_run_record *run, uint32_t *number,
                                nq_error *error);

/* Sorts the results, and adds those that the file lacks. None is ever replaced. */
nq_status nq_checkpoint_add_results(nq_checkpoint *file, nq_results *results, nq_error *error);

/* Adds a run and results of its own, in one transaction. It fills in their run number. */
nq_status nq_checkpoint_save_run(nq_checkpoint *file, const nq_run_record *run, nq_results *results,
                                 nq_error *error);

/* Writes every block again in the current format. Part of a migration. */
nq_status nq_checkpoint_repack(nq_checkpoint *file, nq_error *error);

/* Reading */

/* It gets one block's results, sorted and at least one. It may change them, but not add any. */
typedef nq_status nq_block_visitor(nq_results *block, void *context, nq_error *error);

/* Visits the blocks in order. The file is locked for moments only, and never during a visit. */
nq_status nq_checkpoint_scan(nq_checkpoint *file, nq_block_visitor *visit, void *context,
                             nq_error *error);

/* The units that have a result, and the sum of their values. `done` starts empty. A disputed unit
 * has no value, so it gives NQ_ERROR_CHECK unless `total` is NULL. */
nq_status nq_checkpoint_contents(nq_checkpoint *file, nq_ranges *done, nq_u128 *total,
                                 nq_error *error);

#endif
