/* Counts that can be stopped and resumed, cut into shards, or spread over processes. */
#ifndef NQUEENS_LONG_RUNS_H
#define NQUEENS_LONG_RUNS_H

#include "count.h"

/* Carries messages between the processes of one count, as MPI does. They must have the same byte
 * order. All its functions run on the thread that called the library. */
typedef struct nq_cluster {
    size_t struct_size;
    int rank, ranks; /* this process, from 0, and how many there are */
    /* Messages arrive in order. False means that the rank is gone. It may wait for the receiver
     * only if silence_seconds is 0. */
    bool (*send)(int rank, const void *message, size_t size, void *context);
    /* Never waits. Gives a message from malloc, which the library frees, or NULL if none is in. */
    void *(*receive)(int *rank, size_t *size, void *context);
    void *context;
    /* Ranks report ten times a second, however long their units take. The work of one that has not
     * for this long goes to the others. 0 waits for ever. Only rank 0's value is used. */
    double silence_seconds;
    /* Told when a rank falls silent or is gone, and when it is heard again. The other ranks are
     * told the same of rank 0. `host` is empty if it is not known. May be NULL. */
    void (*on_silence)(int rank, const char *host, bool silent, void *context);
} nq_cluster;

#define NQ_CLUSTER_INIT NQ_INIT(nq_cluster)

#define NQ_MAX_SHARDS 65536

/* Of units or of shards. */
typedef struct nq_unit_range {
    uint64_t first, last;
} nq_unit_range;

typedef struct nq_long_run {
    size_t struct_size;
    const char *checkpoint;      /* a file to start or resume; may be NULL */
    int shard, shard_count;      /* from 1, or both 0; needs a checkpoint */
    double time_limit;           /* in seconds; 0 if there is none */
    const nq_cluster *cluster;   /* on rank 0, while the other ranks call nq_serve; may be NULL */
    const nq_unit_range *shards; /* several of the shard_count, in place of `shard` */
    size_t shard_range_count;
    /* Counts only this key of the join, on the empty board. The result has the key's subtotal and
     * units. A checkpoint is then a partial one of the whole job. */
    bool has_key;
    uint64_t key;
} nq_long_run;

#define NQ_LONG_RUN_INIT NQ_INIT(nq_long_run)

/* As nq_count. It saves what is finished before it gives NQ_CANCELLED or NQ_INCOMPLETE, and a shard
 * ends with NQ_SHARD_DONE. The result's times include those of the checkpoint's earlier runs. */
NQ_API nq_status nq_count_long(const nq_request *request, const nq_options *options,
                               const nq_long_run *run, nq_result *result, nq_error *error);

/* Counts for rank 0 until that has no more work. Rank 0 also hears of a failure here. Gives
 * NQ_INCOMPLETE if rank 0 is gone, or is silent after its time limit. */
NQ_API nq_status nq_serve(const nq_cluster *cluster, const nq_options *options, nq_error *error);

#endif
