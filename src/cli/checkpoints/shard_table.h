/* A row for each shard of a job. */
#ifndef NQ_CLI_CHECKPOINTS_SHARD_TABLE_H
#define NQ_CLI_CHECKPOINTS_SHARD_TABLE_H

#include "nqueens.h"
#include "output/record.h"

exit_status print_shards(record_writer *writer, nq_review_request request);

#endif
