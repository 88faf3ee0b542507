/* libnqueens: counts and lists the solutions of the N-Queens problem.
 *
 *     nq_request request = {.struct_size = sizeof request, .size = 12};
 *     nq_result result = {.struct_size = sizeof result};
 *     nq_status status = nq_count(&request, NULL, &result, NULL);
 *
 * Set a struct's `struct_size` and zero the fields that you do not use: zero is every default.
 * Such structs grow only at the end, and so do those that the library lends by pointer. The rest
 * never change. So a compiled program goes on working with a newer library.
 * Any number of threads may call the library at once. Rows and columns count from 0.
 */
#ifndef NQUEENS_H
#define NQUEENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define NQ_API __attribute__((visibility("default")))

#define NQ_MAX_SIZE 32
#define NQ_MAX_THREADS 4096

/* Errors */

typedef enum nq_status {
    NQ_OK = 0,
    NQ_CANCELLED = 1,
    NQ_ERROR_ARGUMENT = 2,
    NQ_ERROR_MEMORY = 3,
    NQ_ERROR_UNSUPPORTED = 4, /* this CPU or this build lacks what was asked for */
    NQ_ERROR_THREADS = 5,
    NQ_ERROR_CHECK = 6, /* two computations that must agree do not */
    NQ_ERROR_FILE = 7,  /* a checkpoint is damaged or locked, or cannot be read or written */
    NQ_INCOMPLETE = 8,  /* the time limit came, or units are missing */
    NQ_SHARD_DONE = 9,  /* all went well, but one shard has no total */
} nq_status;

NQ_API const char *nq_status_message(nq_status status);

/* A call that does not return NQ_OK names the cause here. Pass NULL to do without. */
typedef struct nq_error {
    char message[512];
} nq_error;

/* Totals */

/* high * 2^64 + low */
typedef struct nq_total {
    uint64_t low, high;
} nq_total;

#define NQ_TOTAL_TEXT_SIZE 40

/* Writes the total in decimal, and returns `text`. */
NQ_API char *nq_total_text(nq_total total, char text[NQ_TOTAL_TEXT_SIZE]);

/* Choices */

/* Which solutions count. Every kind but the first needs an empty board. */
typedef enum nq_kind {
    NQ_KIND_ALL = 0,
    NQ_KIND_DISTINCT = 1,     /* the least of each solution's rotations and reflections */
    NQ_KIND_HALF_TURN = 2,    /* those that a half turn leaves unchanged */
    NQ_KIND_QUARTER_TURN = 3, /* those that a quarter turn leaves unchanged */
} nq_kind;

typedef enum nq_engine {
    NQ_ENGINE_AUTO = 0,
    NQ_ENGINE_JOIN = 1,
    NQ_ENGINE_SEARCH = 2,
} nq_engine;

typedef enum nq_kernel {
    NQ_KERNEL_AUTO = 0,
    NQ_KERNEL_PORTABLE = 1,
    NQ_KERNEL_AVX2 = 2,
    NQ_KERNEL_AVX512 = 3,
    NQ_KERNEL_NEON = 4,
} nq_kernel;

typedef enum nq_runtime {
    NQ_RUNTIME_PTHREADS = 0,
    NQ_RUNTIME_OPENMP = 1,
} nq_runtime;

typedef enum nq_pin {
    NQ_PIN_AUTO = 0,    /* as NQ_PIN_THREADS if the run uses every allowed CPU, else none */
    NQ_PIN_CORES = 1,   /* each worker to a physical core */
    NQ_PIN_THREADS = 2, /* each worker to a hardware thread */
    NQ_PIN_NONE = 3,
} nq_pin;

/* How a count compares with the published one. */
typedef enum nq_check {
    NQ_CHECK_UNKNOWN = 0,
    NQ_CHECK_MATCH = 1,
    NQ_CHECK_MISMATCH = 2,
} nq_check;

/* The command's word for an enumerator, such as "avx2". NULL past the last one. */
NQ_API const char *nq_kind_name(int kind);
NQ_API const char *nq_engine_name(int engine);
NQ_API const char *nq_kernel_name(int kernel);
NQ_API const char *nq_runtime_name(int runtime);
NQ_API const char *nq_pin_name(int pin);
NQ_API const char *nq_check_name(int check);

/* Progress and cancellation */

typedef struct nq_progress {
    double fraction;     /* of the estimated work, from 0 to 1 */
    double seconds;      /* since the work began */
    double seconds_left; /* negative while unknown */
    uint64_t units_done, units_total;
} nq_progress;

/* Called about ten times a second, on the thread that called the library. */
typedef void nq_progress_callback(const nq_progress *progress, void *context);

/* Starts zeroed. Once requested, it stops every call that was given it. */
typedef struct nq_cancel {
    int requested;
} nq_cancel;

/* Safe on any thread, and in a signal handler. */
NQ_API void nq_cancel_request(nq_cancel *cancel);
NQ_API bool nq_cancel_requested(const nq_cancel *cancel);

/* Counting */

/* What to solve. */
typedef struct nq_request {
    size_t struct_size;
    int size; /* N, from 0 to NQ_MAX_SIZE */
    nq_engine engine;
    nq_kind kind;
    bool has_white_rows;
    uint64_t white_rows; /* exactly the rows whose queens stand on white; bit 0 is the top row */
    /* Per row, a set of columns; bit 0 is the leftmost. Queens that attack each other leave no
     * solution. A blocked square takes no queen, but does not stop attacks across it. */
    uint32_t queens[NQ_MAX_SIZE];
    uint32_t blocked[NQ_MAX_SIZE];
} nq_request;

/* How to run. No option changes an answer. */
typedef struct nq_options {
    size_t struct_size;
    int threads; /* 0: the default that nq_describe_machine reports */
    nq_runtime runtime;
    nq_pin pin;
    nq_kernel kernel;
    const nq_cancel *cancel;
    nq_progress_callback *on_progress;
    void *progress_context;
} nq_options;

typedef struct nq_result {
    size_t struct_size;
    nq_total solutions;
    nq_check check;
    nq_engine engine; /* never AUTO */
    nq_kernel kernel; /* never AUTO */
    nq_runtime runtime;
    int threads; /* that really ran */
    bool pinned;
    double seconds;
    double cpu_seconds;
    double idle_share; /* of the workers' time, from 0 to 1 */
    uint64_t units;
} nq_result;

/* `options` may be NULL. The result is written only with NQ_OK; see its `check` too. */
NQ_API nq_status nq_count(const nq_request *request, const nq_options *options, nq_result *result,
                          nq_error *error);

/* Board files and heat maps */

/* Reads a grid of Q (a queen), . (free) and X (blocked) into the request's size, queens and
 * blocked, and leaves its other fields alone. `text` need not end in 0. Bad text gives
 * NQ_ERROR_ARGUMENT, with its line and column, and changes nothing. */
NQ_API nq_status nq_parse_board(const char *text, size_t length, nq_request *request,
                                nq_error *error);

/* Fills `squares` with the solutions through each square: size * size totals, row by row. The
 * result is that of nq_count, with the times and units of the whole map. The kind must be
 * NQ_KIND_ALL. A row or column that does not add up to the total gives NQ_ERROR_CHECK. Progress
 * leaves units_total at 0. */
NQ_API nq_status nq_heatmap(const nq_request *request, const nq_options *options, nq_total *squares,
                            nq_result *result, nq_error *error);

/* Listing */

/* `columns` holds each row's queen, until the callback returns. Return false to stop. */
typedef bool nq_board_callback(const uint8_t *columns, int size, void *context);

/* Passes each solution to the callback, on the calling thread, in lexicographic order. A listing
 * that the callback stops gives NQ_OK. The request's engine plays no part, and progress leaves
 * units_total at 0. */
NQ_API nq_status nq_list(const nq_request *request, const nq_options *options,
                         nq_board_callback *on_board, void *context, nq_error *error);

#define NQ_MAX_RECORD_BYTES 65536

typedef struct nq_list_output {
    size_t struct_size;
    size_t record_bytes; /* of every board, from 1 to NQ_MAX_RECORD_BYTES */
    /* Fills one record. Runs on many threads at once, in no order. */
    void (*format)(const uint8_t *columns, int size, char *record, void *context);
    /* Takes the next records, on the calling thread. Return false to stop. */
    bool (*write)(const char *records, size_t count, void *context);
    void *context;
} nq_list_output;

/* As nq_list, but the workers also format the boards. */
NQ_API nq_status nq_list_formatted(const nq_request *request, const nq_options *options,
                                   const nq_list_output *output, nq_error *error);

/* Estimating */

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
} nq_estimate_result;

/* Predicts what nq_count would give and take, from samples that `seed` chooses. A job that fits the
 * budget is counted instead. While it samples, progress is by time and leaves units_total at 0. */
NQ_API nq_status nq_estimate(const nq_request *request, const nq_options *options,
                             double budget_seconds, uint64_t seed, nq_estimate_result *result,
                             nq_error *error);

/* Long runs */

/* Carries messages between the processes of one count, as MPI does. They must have the same byte
 * order. Both functions run on the thread that called the library. */
typedef struct nq_cluster {
    size_t struct_size;
    int rank, ranks; /* this process, from 0, and how many there are */
    /* May wait for the receiver. Messages arrive in order. False means that the rank is gone. */
    bool (*send)(int rank, const void *message, size_t size, void *context);
    /* Never waits. Gives a message from malloc, which the library frees, or NULL if none is in. */
    void *(*receive)(int *rank, size_t *size, void *context);
    void *context;
} nq_cluster;

#define NQ_MAX_SHARDS 65536

typedef struct nq_long_run {
    size_t struct_size;
    const char *checkpoint;    /* a file to start or resume; may be NULL */
    int shard, shard_count;    /* from 1, or both 0; needs a checkpoint */
    double time_limit;         /* in seconds; 0 if there is none */
    const nq_cluster *cluster; /* on rank 0, while the other ranks call nq_serve; may be NULL */
} nq_long_run;

/* As nq_count. It saves what is finished before it gives NQ_CANCELLED or NQ_INCOMPLETE, and a shard
 * ends with NQ_SHARD_DONE. The result's times include those of the checkpoint's earlier runs. */
NQ_API nq_status nq_count_long(const nq_request *request, const nq_options *options,
                               const nq_long_run *run, nq_result *result, nq_error *error);

/* Counts for rank 0 until that has no more work. Rank 0 also hears of a failure here. */
NQ_API nq_status nq_serve(const nq_cluster *cluster, const nq_options *options, nq_error *error);

/* Checkpoint files */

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

typedef struct nq_audit_result {
    size_t struct_size;
    uint64_t units_stored, units_sampled, units_confirmed;
    double seconds;
} nq_audit_result;

/* Recounts stored units by plain enumeration. One that differs gives NQ_ERROR_CHECK, and the error
 * names it. The result is written with NQ_OK and with NQ_INCOMPLETE. */
NQ_API nq_status nq_audit(const nq_audit_request *request, const nq_options *options,
                          nq_audit_result *result, nq_error *error);

/* Benchmarking */

/* A fixed set of subtrees for the search engine. Scores compare only under the same signature. */
typedef struct nq_workload {
    const char *name; /* ends in its version */
    uint64_t signature;
    uint64_t nodes; /* that the textbook search visits, whatever the engine prunes */
} nq_workload;

NQ_API const nq_workload *nq_describe_workload(void);

/* Times the workload, repeated once for each thread asked for. A wrong answer gives NQ_ERROR_CHECK.
 * The result's `solutions` is 0. */
NQ_API nq_status nq_run_workload(const nq_options *options, nq_result *result, nq_error *error);

#define NQ_MAX_BURN_IN_SIZE 20

/* Pins each worker to a hardware thread, where it repeats the whole count by itself: at least once,
 * and until the time is up. The first wrong count gives NQ_ERROR_CHECK, with a message that names
 * the CPU. The result's `units` is the number of right counts, and its `solutions` is 0. */
NQ_API nq_status nq_burn_in(const nq_request *request, const nq_options *options, double seconds,
                            nq_result *result, nq_error *error);

/* The machine and the build */

NQ_API const char *nq_version(void);

/* The topology covers only the CPUs that this process may use. */
typedef struct nq_machine {
    size_t struct_size;
    char cpu_model[128];
    int packages, cores, cpus;
    int fast_cores;                                    /* fewer than `cores` on a hybrid CPU */
    uint64_t level1_bytes, level2_bytes, level3_bytes; /* one data cache each; 0 if unknown */
    uint64_t memory_bytes;                             /* available now */
    double cpu_quota;                                  /* in CPUs; 0 if there is none */
    int default_threads;
    nq_kernel default_kernel;
    const char *default_threads_reason;
    const char *compiler;
    const char *build_type; /* Meson's name for it, such as "release" */
    double busy_seconds;    /* since boot, summed over the CPUs; 0 if unknown */
} nq_machine;

NQ_API nq_status nq_describe_machine(nq_machine *machine, nq_error *error);
NQ_API bool nq_kernel_usable(nq_kernel kernel);
NQ_API bool nq_runtime_usable(nq_runtime runtime);

#ifdef __cplusplus
}
#endif

#endif
