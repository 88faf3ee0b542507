/* Predicting a count and its time from samples, and planning it for other machines. */
#ifndef NQUEENS_ESTIMATE_H
#define NQUEENS_ESTIMATE_H

#include "count.h"

/* An estimate needs this many samples for its intervals to hold. */
#define NQ_SOUND_SAMPLES 24

/* What an estimate rests on. The last two are not sound, and call for a longer budget. */
typedef enum nq_basis {
    NQ_BASIS_EXACT = 0, /* the whole job was counted */
    NQ_BASIS_SAMPLED = 1,
    NQ_BASIS_FEW_SAMPLES = 2,
    NQ_BASIS_FEW_SOLUTIONS = 3, /* too few of the samples held any */
} nq_basis;

/* A value and its 95% interval. What the samples cannot tell is NaN. */
typedef struct nq_figure {
    double value, low, high;
} nq_figure;

typedef struct nq_estimate_result {
    size_t struct_size;
    nq_figure solutions;
    nq_figure seconds;     /* wall time of nq_count with the same options */
    double core_seconds;   /* its CPU time */
    double cold_share;     /* of the time, the part measured without a warm-up, and so too high */
    uint64_t memory_bytes; /* that its workers may use */
    nq_total exact_solutions; /* with NQ_BASIS_EXACT */
    nq_check check;           /* of exact_solutions */
    nq_basis basis;
    nq_engine engine;
    nq_kernel kernel;
    int threads;
    uint64_t samples, units_sampled, units;
    double core_seconds_low, core_seconds_high; /* the 95% interval of core_seconds */
    double needed_budget_seconds; /* that should make the estimate sound; 0 if it is */
    const char *definition;       /* as in nq_result */
} nq_estimate_result;

#define NQ_ESTIMATE_RESULT_INIT NQ_INIT(nq_estimate_result)

/* Predicts what nq_count would give and take, from samples that `seed` chooses. A job that fits the
 * budget is counted instead. While it samples, progress is by time and leaves units_total at 0. */
NQ_API nq_status nq_estimate(const nq_request *request, const nq_options *options,
                             double budget_seconds, uint64_t seed, nq_estimate_result *result,
                             nq_error *error);

/* Machines with CPUs like this one's. */
typedef struct nq_nodes {
    size_t struct_size;
    int count;           /* from 1 to NQ_MAX_SHARDS */
    int threads;         /* of each; 0 for as many as a count would use here */
    double wall_seconds; /* the longest that one run may last; 0 if there is no limit */
    int shards_each;     /* that a node should get at least, if there are units enough; 0 for 1 */
    int most_shards;     /* that a plan may have, unless it has more nodes; 0 for 1000 */
} nq_nodes;

#define NQ_NODES_INIT NQ_INIT(nq_nodes)

/* How to count a job on some nodes: in shards, each of which has a node to itself while it runs.
 * Times are NaN where the estimate has none. */
typedef struct nq_plan_result {
    size_t struct_size;
    nq_figure seconds;       /* until all shards are done, without waiting in a queue */
    nq_figure shard_seconds; /* of one shard */
    double unit_seconds;     /* of a unit on average; a stop loses the units in flight */
    double time_limit;       /* for each run, so that it saves within the wall time; 0 if none */
    uint64_t memory_bytes_per_node;
    uint64_t fewest_units; /* of any shard */
    int nodes, threads;
    int shards;
    int runs_per_shard;  /* above 1 if a shard may have to be resumed after its time limit */
    uint64_t units_left; /* that the plan is for */
} nq_plan_result;

#define NQ_PLAN_RESULT_INIT NQ_INIT(nq_plan_result)

/* As nq_estimate, and plans the count for these nodes. The estimate itself is for this machine. It
 * uses no more threads than a node has, nor than the CPUs and the memory here allow. */
NQ_API nq_status nq_plan(const nq_request *request, const nq_options *options,
                         const nq_nodes *nodes, double budget_seconds, uint64_t seed,
                         nq_estimate_result *estimate, nq_plan_result *plan, nq_error *error);

/* `is_begun` says that the checkpoints may hold some of the shard's units. */
typedef void nq_shard_left_callback(int shard, bool is_begun, void *context);

/* What has been counted so far. */
typedef struct nq_begun_count {
    size_t struct_size;
    const char *const *paths; /* of checkpoints, if there are any */
    size_t path_count;
    nq_shard_left_callback *on_shard; /* gets each shard that is left, in order; may be NULL */
    void *context;
} nq_begun_count;

#define NQ_BEGUN_COUNT_INIT NQ_INIT(nq_begun_count)

/* As nq_plan, but all times are for the work that the checkpoints lack. They must hold the job of
 * the request, which takes on their definition, and their number of shards if they ran in several.
 * A disputed unit gives NQ_ERROR_CHECK. */
NQ_API nq_status nq_plan_rest(const nq_request *request, const nq_options *options,
                              const nq_nodes *nodes, const nq_begun_count *begun,
                              double budget_seconds, uint64_t seed, nq_estimate_result *estimate,
                              nq_plan_result *plan, nq_error *error);

typedef struct nq_shard_size {
    size_t struct_size;
    uint64_t units;
    uint64_t threads; /* that a count with these options would start */
} nq_shard_size;

#define NQ_SHARD_SIZE_INIT NQ_INIT(nq_shard_size)

/* Counts nothing. A shard with fewer units than threads wastes some of them. */
NQ_API nq_status nq_measure_shard(const nq_request *request, const nq_options *options, int shard,
                                  int shard_count, nq_shard_size *size, nq_error *error);

#endif
