/* What is recorded of a run: one process's work on a job, from its start to its end. */
#ifndef NQ_STORE_RUNS_H
#define NQ_STORE_RUNS_H

#include <string.h>

#include "job/job.h"

#define PURPOSE_COUNT "count"
#define PURPOSE_RECOUNT "recount"
#define PURPOSE_AUDIT "audit"

/* What an audit gives as its kernel: it enumerates whole units, or only some pieces of each. */
#define KERNEL_OF_WHOLE_AUDIT "plain"
#define KERNEL_OF_PIECEWISE_AUDIT "pieces"

/* It holds no pointer, so that a rank can send it whole. */
typedef struct nq_run_record {
    int64_t token; /* random, so that a run is known again in another file */
    char version[32], kernel[16], runtime[16], host[256];
    int64_t started; /* seconds since 1970 */
    int64_t rank, threads;
    int64_t shard, shard_count;             /* a run of several shards has only their count */
    int64_t milliseconds, cpu_milliseconds; /* rank 0 has those of a whole cluster */
    int64_t saved;                          /* seconds since 1970 */
    char purpose[16];
    char cpu[128], commit[48], compiler[64]; /* empty if unknown */
    int64_t seed;                            /* of a check's sample, and of an audit's pieces */
    /* The units that it is to do, and those that it has done. A count has nothing to differ from,
     * and gives up the rest when it ends. Rank 0 has those of a whole cluster. */
    int64_t units_chosen, units_agreed, units_differed;
} nq_run_record;

/* 0 also if its release did not record it. */
static inline int64_t results_made(const nq_run_record *run)
{
    return (int64_t)((uint64_t)run->units_agreed + (uint64_t)run->units_differed);
}

/* A fresh record of this process's run, with PURPOSE_COUNT. */
nq_run_record nq_new_run_record(const nq_job *job, int rank);

/* Whether all its texts end within their fields. */
bool nq_run_record_is_sound(const nq_run_record *run);

static inline bool has_purpose(const nq_run_record *run, const char *purpose)
{
    return strcmp(run->purpose, purpose) == 0;
}

static inline bool is_piecewise_audit(const nq_run_record *run)
{
    return strcmp(run->kernel, KERNEL_OF_PIECEWISE_AUDIT) == 0;
}

static inline bool has_several_shards(const nq_run_record *run)
{
    return run->shard_count && !run->shard;
}

/* Whether it is a count or recount that has not ended and has saved lately. That tells of a writer
 * on another host, where locks reach only one. */
bool nq_run_may_be_live(const nq_run_record *run);

bool nq_run_is_from_here(const nq_run_record *run);

/* Keeps the later of two records of one run. */
void nq_run_update(nq_run_record *known, const nq_run_record *run);

/* Starts zeroed. Run number r is items[r - 1]. */
typedef struct nq_runs {
    nq_run_record *items;
    size_t count, capacity;
} nq_runs;

/* Both give the run's number, or 0 without memory. The second adds no run whose token is known, but
 * brings it up to date. */
uint32_t nq_runs_append(nq_runs *runs, const nq_run_record *run);
uint32_t nq_runs_add(nq_runs *runs, const nq_run_record *run);

bool nq_runs_have_host(const nq_runs *runs, const char *host);

/* Whether they are the same runs in the same order, as far as both lists go. */
bool nq_runs_begin_alike(const nq_runs *a, const nq_runs *b);

/* The last that may be live, or NULL. */
const nq_run_record *nq_runs_maybe_live(const nq_runs *runs);

/* The time spent on counting, without recounts and audits. */
void nq_runs_time(const nq_runs *runs, double *seconds, double *cpu_seconds);

#endif
