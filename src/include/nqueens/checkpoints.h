/* Reading, merging and checking the files of a long run. */
#ifndef NQUEENS_CHECKPOINTS_H
#define NQUEENS_CHECKPOINTS_H

#include "count.h"

/* These calls take checkpoints of one job, and are safe beside a running count. Each `job` is
 * filled with the request that the files hold, and may be NULL. */

typedef struct nq_summary {
    size_t struct_size;
    uint64_t units_done, units_total;
    double fraction;                       /* of the estimated work, from 0 to 1 */
    double seconds, cpu_seconds;           /* added up over all runs */
    double seconds_left, cpu_seconds_left; /* at the pace so far; negative while unknown */
    int runs;
    int shard_count;             /* of the latest run of a shard; 0 if there was none */
    char unfinished_shards[256]; /* such as "2, 5-7"; a longer list ends in "..." */
} nq_summary;

#define NQ_SUMMARY_INIT NQ_INIT(nq_summary)

NQ_API nq_status nq_summarize(const char *const *paths, size_t path_count, nq_request *job,
                              nq_summary *summary, nq_error *error);

/* Gives the total, or NQ_INCOMPLETE if units are missing. Either way the units are also added to
 * the checkpoint `output`, unless that is NULL. The result's kernel, runtime and threads are the
 * latest run's; a kernel that this library does not know is given as AUTO. */
NQ_API nq_status nq_merge(const char *const *paths, size_t path_count, const char *output,
                          nq_request *job, nq_result *result, nq_error *error);

/* Its strings last until the callback returns. */
typedef struct nq_stored_unit {
    uint64_t unit;
    nq_total value;
    const char *version, *kernel, *host; /* of the run that counted it */
    int64_t started;                     /* that run's start, in seconds since 1970 */
} nq_stored_unit;

/* Return false to stop. */
typedef bool nq_unit_callback(const nq_stored_unit *unit, void *context);

/* Passes each stored unit to the callback once, in order. */
NQ_API nq_status nq_stored_units(const char *const *paths, size_t path_count,
                                 nq_unit_callback *on_unit, void *context, nq_error *error);

typedef struct nq_audit_request {
    size_t struct_size;
    const char *checkpoint;
    uint64_t sample;   /* how many units; 0 picks a number that suits the job and the threads */
    uint64_t seed;     /* a larger sample with the same seed includes the smaller */
    double time_limit; /* in seconds; 0 if there is none */
} nq_audit_request;

#define NQ_AUDIT_REQUEST_INIT NQ_INIT(nq_audit_request)

typedef struct nq_audit_result {
    size_t struct_size;
    uint64_t units_stored, units_sampled, units_confirmed;
    double seconds;
} nq_audit_result;

#define NQ_AUDIT_RESULT_INIT NQ_INIT(nq_audit_result)

/* Recounts stored units by plain enumeration. One that differs gives NQ_ERROR_CHECK, and the error
 * names it. The result is written with NQ_OK and with NQ_INCOMPLETE. */
NQ_API nq_status nq_audit(const nq_audit_request *request, const nq_options *options,
                          nq_audit_result *result, nq_error *error);

#endif
