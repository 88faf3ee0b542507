/* Counting solutions, in all and through each square. */
#ifndef NQUEENS_COUNT_H
#define NQUEENS_COUNT_H

#include "common.h"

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
    /* How to cut the job into work units, such as "join/1". It implies the engine. NULL takes that
     * of the checkpoint, or else the fastest. */
    const char *definition;
} nq_request;

#define NQ_REQUEST_INIT NQ_INIT(nq_request)

typedef struct nq_meter nq_meter;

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
    nq_meter *meter; /* see meter.h */
} nq_options;

#define NQ_OPTIONS_INIT NQ_INIT(nq_options)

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
    const char *definition; /* of those units, as a request names it; a constant string */
} nq_result;

#define NQ_RESULT_INIT NQ_INIT(nq_result)

/* `options` may be NULL. The result is written only with NQ_OK; see its `check` too. */
NQ_API nq_status nq_count(const nq_request *request, const nq_options *options, nq_result *result,
                          nq_error *error);

/* Fills `squares` with the solutions through each square: size * size totals, row by row. The
 * result is that of nq_count, with the times and units of the whole map. The kind must be
 * NQ_KIND_ALL. A row or column that does not add up to the total gives NQ_ERROR_CHECK. Progress
 * leaves units_total at 0. */
NQ_API nq_status nq_heatmap(const nq_request *request, const nq_options *options, nq_total *squares,
                            nq_result *result, nq_error *error);

#endif
