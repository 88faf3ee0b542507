/* Reading, merging and checking the files of a long run.
 *
 * A result is one run's value for one unit, and a checkpoint keeps them all. A unit is confirmed
 * when two runs agree on it. Among values that differ, one wins if more hosts gave it than any
 * other, or more runs where all were on one host, and if no audit stands against it alone.
 * Otherwise the unit is disputed, and has no value. So it is if that value is no multiple of the
 * unit's weight, and then any call that gives a summary also gives NQ_ERROR_CHECK.
 *
 * A result that contradicts an earlier one is a finding. nq_audit and nq_recount always keep those
 * in a further file, which every call reads along with the checkpoints in its folder.
 * docs/checking-results.md has both rules in full.
 */
#ifndef NQUEENS_CHECKPOINTS_H
#define NQUEENS_CHECKPOINTS_H

#include "long_runs.h"

/* These calls take checkpoints of one job, and are safe beside a running count. Each `job` is
 * filled with the request that the files hold, and may be NULL. What a callback is given lasts
 * until it returns. Dates are in seconds since 1970. */

typedef enum nq_shard_state {
    NQ_SHARD_STATE_NOT_STARTED = 0,
    NQ_SHARD_STATE_STOPPED = 1,
    NQ_SHARD_STATE_RUNNING = 2, /* its run holds a file's lock, or is saving on another host */
    NQ_SHARD_STATE_DONE = 3,
} nq_shard_state;

/* Such as "not started". NULL past the last one. */
NQ_API const char *nq_shard_state_name(int state);

typedef struct nq_summary {
    size_t struct_size;
    uint64_t units_done, units_total;      /* a disputed unit is not done */
    double fraction;                       /* of the estimated work, from 0 to 1 */
    double seconds, cpu_seconds;           /* added up over all runs but recounts and audits */
    double seconds_left, cpu_seconds_left; /* at the pace so far; negative while unknown */
    int runs;                              /* likewise; all ranks of a cluster are one */
    int shard_count;                       /* of the latest run of a shard; 0 if there was none */
    char unfinished_shards[256];           /* such as "2, 5-7"; a longer list ends in "..." */
    uint64_t units_confirmed, units_disputed;
    uint64_t units_confirmed_across_hosts;  /* by runs on two hosts or more */
    uint64_t units_audited;                 /* confirmed, and by an audit among others */
    uint64_t units_settled_by_vote;         /* confirmed, although some run gave another value */
    double fraction_confirmed;              /* of the estimated work */
    int hosts, confirming_hosts;            /* that gave a result, and a confirmed one */
    int shards_in_state[4];                 /* by nq_shard_state */
    char definition[128];                   /* names the meaning of the units, such as "join/1" */
    double fraction_confirmed_across_hosts; /* of the estimated work */
    /* Whether the total is one that Burnside's lemma allows. Unknown without a total, for
     * constraints, for symmetric solutions and below size 2. */
    nq_check burnside;
    uint64_t units_failing_weight; /* of the disputed ones */
} nq_summary;

#define NQ_SUMMARY_INIT NQ_INIT(nq_summary)

NQ_API nq_status nq_summarize(const char *const *paths, size_t path_count, nq_request *job,
                              nq_summary *summary, nq_error *error);

/* Gives the total, or NQ_INCOMPLETE if units are missing. Either way the results are also added to
 * the checkpoint `output`, unless that is NULL. A disputed unit gives NQ_ERROR_CHECK, and nothing
 * is written. The result's kernel, runtime and threads are the latest run's; a kernel that this
 * library does not know is given as AUTO. */
NQ_API nq_status nq_merge(const char *const *paths, size_t path_count, const char *output,
                          nq_request *job, nq_result *result, nq_error *error);

/* Sets of even or of odd columns. In each, bit i stands for column 2i or 2i + 1. */
typedef struct nq_column_sets {
    const uint16_t *sets; /* NULL for all that the unit's key leaves */
    size_t count;
} nq_column_sets;

/* The share of a join unit's value that comes from one set of even columns, at one turn of the rows
 * and one of the columns. docs/methods.md defines it. */
typedef struct nq_piece {
    uint64_t unit;
    uint32_t even_columns;
    int row_turn, column_turn;
    nq_total value;
} nq_piece;

/* One result. */
typedef struct nq_stored_unit {
    uint64_t unit;
    nq_total value;
    const char *version, *kernel, *host; /* of the run that counted it */
    int64_t started;                     /* likewise */
    const char *file;                    /* that holds it */
    int run;                             /* as nq_stored_run numbers it */
    int agreeing_runs;                   /* that gave the unit's value; 0 if it is disputed */
    /* What a unit of the join engine counts; docs/methods.md defines it. Other units have
     * zeros in all of these. */
    uint64_t white_rows;
    int turns, weight;
    bool has_key;
    uint32_t key;
    bool fails_weight; /* the unit is disputed because its value is no multiple of its weight */
    nq_column_sets even_columns, odd_columns; /* join/2 has these, and no rows or turns */
} nq_stored_unit;

/* Return false to stop. */
typedef bool nq_unit_callback(const nq_stored_unit *unit, void *context);

/* Passes each unit to the callback once, in order, with the first run that gave its value. Disputed
 * units are passed over, and give NQ_ERROR_CHECK at the end. */
NQ_API nq_status nq_stored_units(const char *const *paths, size_t path_count,
                                 nq_unit_callback *on_unit, void *context, nq_error *error);

/* Reviewing: all that the files tell, from one reading */

typedef struct nq_stored_file {
    const char *path;
    int format;          /* 0 if the file is empty */
    bool in_use;         /* a run is writing to it */
    bool holds_findings; /* it was not named, but keeps the findings on this job */
} nq_stored_file;

/* A text is empty if it was not recorded. */
typedef struct nq_stored_run {
    int number;          /* from 1, in the order in which the files name the runs */
    uint64_t token;      /* random, and the same in every file */
    const char *purpose; /* "count", "recount" or "audit" */
    const char *host, *cpu, *kernel, *runtime, *version, *commit, *compiler;
    int64_t started, saved;
    int rank, threads, shard, shard_count; /* a run of several shards has only their count */
    double seconds, cpu_seconds;           /* rank 0 has those of a whole cluster */
    uint64_t results, results_confirmed, results_overruled, results_disputed; /* in these files */
    uint64_t seed, units_chosen, units_agreed, units_differed; /* of a recount or an audit */
} nq_stored_run;

/* A job that never ran in shards is reported as shard 1 of 1. */
typedef struct nq_shard_report {
    int shard, shard_count;
    nq_shard_state state;
    uint64_t units_done, units_total; /* here a disputed unit is done */
    double fraction;                  /* of the shard's estimated work */
    const char *host;                 /* of the last save; NULL if no run had this shard */
    int64_t saved;
} nq_shard_report;

typedef void nq_file_callback(const nq_stored_file *file, void *context);
typedef void nq_run_callback(const nq_stored_run *run, void *context);
typedef void nq_shard_callback(const nq_shard_report *shard, void *context);

typedef struct nq_review_request {
    size_t struct_size;
    const char *const *paths;
    size_t path_count;
    const char *const *without_hosts; /* their runs are left out; each must have one */
    size_t without_host_count;
    const char *output; /* as nq_merge's; may be NULL */
    /* Any of these may be NULL. The first gets each result of each disputed unit in order, once for
     * every file that holds it. */
    nq_unit_callback *on_dispute;
    nq_shard_callback *on_shard;
    nq_file_callback *on_file;
    nq_run_callback *on_run;
    void *context;
    const nq_cancel *cancel;   /* may be NULL; a cancelled call adds no result to `output` */
    nq_unit_callback *on_unit; /* gets the units as in nq_stored_units; may be NULL */
} nq_review_request;

#define NQ_REVIEW_REQUEST_INIT NQ_INIT(nq_review_request)

/* As nq_merge, or as nq_summarize if `result` is NULL. The job and the summary are written with
 * NQ_INCOMPLETE and NQ_ERROR_CHECK too. */
NQ_API nq_status nq_review(const nq_review_request *request, nq_request *job, nq_summary *summary,
                           nq_result *result, nq_error *error);

/* Comparing two definitions of the join. Their units differ, but each key's add up alike. */

typedef struct nq_differing_key {
    uint32_t key;
    nq_total subtotals[2]; /* in the order of the result's definitions */
} nq_differing_key;

typedef void nq_key_callback(const nq_differing_key *key, void *context);

typedef struct nq_key_comparison {
    size_t struct_size;
    char definitions[2][128]; /* in the order in which the files name them */
    /* A key is compared if both counts have a value for each of its units. */
    uint64_t keys_total, keys_compared, keys_differing;
    nq_total solutions_confirmed; /* the subtotals of the keys that agree, added up */
} nq_key_comparison;

#define NQ_KEY_COMPARISON_INIT NQ_INIT(nq_key_comparison)

/* Takes the checkpoints of two counts of one board, whole or not, under two definitions. Gives
 * NQ_ERROR_CHECK if a key differs, and NQ_INCOMPLETE if none can be compared. The result is written
 * with those too. `on_difference` may be NULL. */
NQ_API nq_status nq_compare_keys(const char *const *paths, size_t path_count,
                                 nq_key_callback *on_difference, void *context,
                                 nq_key_comparison *result, nq_error *error);

/* Recounting with the engine */

/* A stored unit is chosen if it is disputed, in `units` or has a result from one of `hosts`, as far
 * as those are asked for. A sample is drawn from the chosen units, or from all if none of them is.
 */
typedef struct nq_recount_request {
    size_t struct_size;
    const char *const *paths;
    size_t path_count;
    const char *output; /* a checkpoint to start or add to; one that exists is read too */
    bool disputed;
    const nq_unit_range *units; /* all must be stored */
    size_t unit_range_count;
    const char *const *hosts; /* passes over undisputed units that `output` has a recount of */
    size_t host_count;
    uint64_t sample, seed;        /* no sample is drawn if the first is 0 */
    double time_limit;            /* in seconds; 0 if there is none */
    nq_unit_callback *on_dispute; /* as in a review, for the disputes that remain; may be NULL */
    void *context;
    nq_file_callback *on_change; /* gets each file that has taken findings; may be NULL */
} nq_recount_request;

#define NQ_RECOUNT_REQUEST_INIT NQ_INIT(nq_recount_request)

typedef struct nq_recount_result {
    size_t struct_size;
    uint64_t units_chosen, units_recounted;
    uint64_t units_agreed, units_differed; /* with all their earlier results, or not */
    uint64_t units_disputed;               /* afterwards, in the whole job */
    double seconds;
} nq_recount_result;

#define NQ_RECOUNT_RESULT_INIT NQ_INIT(nq_recount_result)

/* Counts stored units again, as a run of its own. Gives NQ_ERROR_CHECK if a unit that it counted is
 * disputed afterwards. The result is always written, and has zeros for what was not reached. */
NQ_API nq_status nq_recount(const nq_recount_request *request, const nq_options *options,
                            nq_recount_result *result, nq_error *error);

/* Auditing by plain enumeration */

/* Called before the work, with a rough forecast of one unit's time on one thread. */
typedef void nq_sample_callback(uint64_t units, double seconds_each, void *context);

typedef void nq_piece_callback(const nq_piece *piece, void *context);

typedef struct nq_audit_request {
    size_t struct_size;
    const char *checkpoint; /* NULL if `paths` are given */
    uint64_t sample;   /* how many units; 0 picks a number that suits the job and the threads */
    uint64_t seed;     /* a larger sample with the same seed includes the smaller */
    double time_limit; /* in seconds; 0 if there is none */
    const char *const *paths;
    size_t path_count;
    /* Whether to add each result to the file that holds its unit. That passes over a file which is
     * in use or read-only, and one of format 1 unless its unit differs. */
    bool record;
    const char *output;            /* a checkpoint that gets all results instead; may be NULL */
    nq_sample_callback *on_sample; /* may be NULL */
    void *context;
    /* Gets each file but `output` that was written, with the format it had. May be NULL. */
    nq_file_callback *on_change;
    const nq_unit_range *units; /* if there are any, `sample` draws from these, and 0 takes all */
    size_t unit_range_count;
    bool whole; /* enumerates each unit in full, however large it is */
    /* If set, units of the join are audited in pieces at any size. It gets those that are not 0, of
     * each unit that was finished, when the work is over. */
    nq_piece_callback *on_piece;
} nq_audit_request;

#define NQ_AUDIT_REQUEST_INIT NQ_INIT(nq_audit_request)

typedef struct nq_audit_result {
    size_t struct_size;
    uint64_t units_stored, units_sampled, units_confirmed;
    double seconds;
    uint64_t units_recorded;
    nq_error not_recorded; /* why a file was passed over; empty if none was */
    /* Of the units that were audited in pieces: all their pieces, and those enumerated plainly. */
    uint64_t pieces, pieces_checked;
} nq_audit_result;

#define NQ_AUDIT_RESULT_INIT NQ_INIT(nq_audit_result)

/* Recounts stored units by plain enumeration. Large units of the join are counted by the engine in
 * pieces, of which some are enumerated. A unit that differs gives NQ_ERROR_CHECK, and the error
 * names it. The result is written with that, with NQ_OK and with NQ_INCOMPLETE. */
NQ_API nq_status nq_audit(const nq_audit_request *request, const nq_options *options,
                          nq_audit_result *result, nq_error *error);

#endif
