#include "store/recorder.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "base/clock.h"
#include "base/error.h"
#include "sum/view.h"

static const double SAVE_SECONDS = 0.9;

static nq_status write_run(nq_recorder *recorder, uint64_t rank, uint32_t *number, nq_error *error)
{
    recorder->runs[rank].saved = time(NULL);
    return nq_checkpoint_add_run(recorder->file, &recorder->runs[rank], number, error);
}

static int by_rank(const void *left, const void *right)
{
    uint64_t a = ((const nq_finished *)left)->rank, b = ((const nq_finished *)right)->rank;
    return (a > b) - (a < b);
}

/* Each unit goes under the run of the rank that counted it. */
static nq_status write_units(nq_recorder *recorder, nq_finished_list list, nq_error *error)
{
    if (list.count)
        qsort(list.units, list.count, sizeof *list.units, by_rank);
    nq_results results = {0};
    uint64_t rank = 0;
    uint32_t run;
    nq_status status = write_run(recorder, rank, &run, error);
    for (size_t i = 0; status == NQ_OK && i < list.count; i++) {
        const nq_finished *done = &list.units[i];
        if (done->rank != rank) {
            rank = done->rank;
            status = write_run(recorder, rank, &run, error);
        }
        uint64_t unit = nq_view_whole_unit(recorder->state->queue.sum, done->unit);
        if (!nq_results_append(&results, (nq_unit_result){done->value, unit, run, 0}))
            status = fail_plainly(error, NQ_ERROR_MEMORY);
    }
    if (status == NQ_OK)
        status = nq_checkpoint_add_results(recorder->file, &results, error);
    free(results.items);
    return status;
}

static nq_status save(nq_recorder *recorder, bool patient, nq_error *error)
{
    nq_status status = nq_checkpoint_begin(recorder->file, patient, error);
    if (status != NQ_OK)
        return status == NQ_INCOMPLETE ? NQ_OK : status;

    nq_run_state *state = recorder->state;
    nq_finished_list list = nq_state_take(state);
    double now = wall_seconds();
    recorder->next_save = now + SAVE_SECONDS;
    nq_run_record *own = &recorder->runs[0];
    own->milliseconds = llround(1000 * (now - state->monitor->start_seconds));
    own->cpu_milliseconds = llround(1000 * nq_state_totals(state).cpu_seconds);

    size_t stored_runs = recorder->file->runs.count;
    status = nq_database_end(&recorder->file->db, write_units(recorder, list, error), error);
    if (status != NQ_OK) {
        recorder->file->runs.count = stored_runs; /* or a later save would leave a gap */
        nq_state_put_back(state, list);
    }
    free(list.units);
    return status;
}

nq_status nq_recorder_tick(nq_recorder *recorder, nq_error *error)
{
    return wall_seconds() < recorder->next_save ? NQ_OK : save(recorder, false, error);
}

nq_status nq_recorder_save(nq_recorder *recorder, nq_error *error)
{
    return save(recorder, true, error);
}
