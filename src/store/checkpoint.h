/* Checkpoint files: a job, the runs that worked on it, and their finished units.
 * docs/checkpoint-format.md gives the format. Every row is verified as it is read. */
#ifndef NQ_STORE_CHECKPOINT_H
#define NQ_STORE_CHECKPOINT_H

#include "job/identity.h"
#include "store/block.h"
#include "store/database.h"
#include "sum/ranges.h"

/* A run: one process's work on a job, from its start to its end. */
typedef struct nq_run_record {
    int64_t token; /* random, so that a run is known again in another file */
    char version[32], kernel[16], runtime[16], host[256];
    int64_t started; /* seconds since 1970 */
    int64_t rank, threads, shard, shard_count;
    int64_t milliseconds, cpu_milliseconds; /* rank 0 has those of a whole cluster */
} nq_run_record;

/* Starts zeroed. Run number r is items[r - 1]. */
typedef struct nq_runs {
    nq_run_record *items;
    size_t count, capacity;
} nq_runs;

typedef struct nq_checkpoint {
    nq_database db;
    nq_job_identity identity; /* unless db.is_empty */
    int64_t job_checksum;
    nq_runs runs; /* units of runs that began after the file was opened are not seen */
} nq_checkpoint;

/* The job and its runs */

/* Adds a run, or brings the one with its token up to date. Gives its number, or 0 without memory.
 */
uint32_t nq_runs_add(nq_runs *runs, const nq_run_record *run);

void nq_runs_time(const nq_runs *runs, double *seconds, double *cpu_seconds);

/* There is nothing to close after a failure. */
nq_status nq_checkpoint_open(const char *path, nq_access access, nq_checkpoint **file,
                             nq_error *error);
void nq_checkpoint_close(nq_checkpoint *file); /* takes NULL too */

/* Makes an empty file a checkpoint. */
nq_status nq_checkpoint_create(nq_checkpoint *file, const nq_job_identity *identity,
                               nq_error *error);

/* As nq_runs_add, in the file. */
nq_status nq_checkpoint_add_run(nq_checkpoint *file, const nq_run_record *run, uint32_t *number,
                                nq_error *error);

/* Units */

/* A block that the file lacks has no finished unit. */
nq_status nq_checkpoint_read_block(nq_checkpoint *file, uint64_t number, nq_stored_block *block,
                                   nq_error *error);

/* Adds the block's finished units. One that the file has with another value is NQ_ERROR_CHECK. */
nq_status nq_checkpoint_add_block(nq_checkpoint *file, const nq_stored_block *block,
                                  nq_error *error);

typedef nq_status nq_block_visitor(nq_stored_block *block, void *context, nq_error *error);

/* Visits the blocks in order. The file is locked for moments only, and never during a visit. */
nq_status nq_checkpoint_scan(nq_checkpoint *file, nq_block_visitor *visit, void *context,
                             nq_error *error);

/* The finished units and the sum of their values. `done` starts empty. */
nq_status nq_checkpoint_contents(nq_checkpoint *file, nq_ranges *done, nq_u128 *total,
                                 nq_error *error);

#endif
