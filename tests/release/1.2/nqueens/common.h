/* What all calls share: the version, errors, totals, choices, progress and cancellation. */
#ifndef NQUEENS_COMMON_H
#define NQUEENS_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NQ_API __attribute__((visibility("default")))

#define NQ_MAX_SIZE 32
#define NQ_MAX_THREADS 4096

/* The version of this header. nq_version() gives that of the library which is really in use. */

#define NQ_VERSION_MAJOR 1
#define NQ_VERSION_MINOR 2
#define NQ_VERSION_PATCH 0
#define NQ_VERSION_STRING "1.2.0"

/* For use in #if. */
#define NQ_VERSION_AT_LEAST(major, minor)                                                          \
    (NQ_VERSION_MAJOR > (major) || (NQ_VERSION_MAJOR == (major) && NQ_VERSION_MINOR >= (minor)))

NQ_API const char *nq_version(void);

/* Initialisers */

/* clang-format off */
#ifdef __cplusplus
#define NQ_INIT(type) ([] { type fresh{}; fresh.struct_size = sizeof fresh; return fresh; }())
#else
#define NQ_INIT(type) {.struct_size = sizeof(type)}
#endif
/* clang-format on */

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
    NQ_ENGINE_COVER = 3,
} nq_engine;

typedef enum nq_kernel {
    NQ_KERNEL_AUTO = 0,
    NQ_KERNEL_PORTABLE = 1,
    NQ_KERNEL_AVX2 = 2,
    NQ_KERNEL_AVX512 = 3,
    NQ_KERNEL_NEON = 4,
    NQ_KERNEL_AVX512BW = 5, /* the earlier AVX-512 of Skylake-X and Cascade Lake */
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
    NQ_PIN_SPREAD = 4, /* as NQ_PIN_THREADS, but dealt round the packages and NUMA nodes */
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

#endif
