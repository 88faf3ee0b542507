/* How far each shard of a collection's job has come. */
#ifndef NQ_STORE_SHARD_STATES_H
#define NQ_STORE_SHARD_STATES_H

#include "store/collection.h"

/* Fills the summary's fields about shards, and passes each to `on_shard` unless that is NULL. */
nq_status nq_review_shards(const nq_collection *all, const nq_ranges *stored,
                           nq_shard_callback *on_shard, void *context, nq_summary *summary,
                           nq_error *error);

#endif
