#include "store/recorder.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "sum/view.h"

static const double SAVE_SECONDS = 0.9;

nq_run_record nq_new_run_record(const nq_job *job, int rank)
{
    nq_run_record run = {.started = time(NULL), .rank = rank, .threads = job->team.threads};
    /* Not SQLite's generator, which repeats itself after a fork. */
    if (getentropy(&run.token, sizeof run.token) != 0)
        run.token = run.started << 32 | getpid();
    snprintf(run.version, sizeof run.version, "%s", nq_version());
    snprintf(run.kernel, sizeof run.kernel, "%s", nq_kernel_name(job->kernel));
    snprintf(run.runtime, sizeof run.runtime, "%s", nq_runtime_name(job->team.runtime));
    gethostname(run.host, sizeof run.host - 1);
    return run;
}

static int by_unit(const void *left, const void *right)
{
    uint64_t a = ((const nq_finished *)left)->unit, b = ((const nq_finished *)right)->unit;
    return (a > b) - (a < b);
}

/* The view keeps the units' order, so sorting them visits each block once. */
static nq_status write_units(nq_recorder *recorder, nq_finished_list list, uint32_t own_run,
                             nq_error *error)
{
    if (list.count == 0)
        return NQ_OK;
    const nq_sum *view = recorder->state->queue.sum;
    qsort(list.units, list.count, sizeof *list.units, by_unit);
    nq_stored_block block = {.number = nq_view_whole_unit(view, list.units[0].unit) / BLOCK_UNITS};
    uint64_t rank = 0;
    uint32_t run = own_run;
    nq_status status = NQ_OK;
    for (const nq_finished *done = list.units; status == NQ_OK && done < list.units + list.count;
         done++) {
        uint64_t unit = nq_view_whole_unit(view, done->unit);
        if (unit / BLOCK_UNITS != block.number) {
            status = nq_checkpoint_add_block(recorder->file, &block, error);
            block = (nq_stored_block){.number = unit / BLOCK_UNITS};
        }
        if (status == NQ_OK && done->rank != rank) {
            rank = done->rank;
            status = nq_checkpoint_add_run(recorder->file, &recorder->runs[rank], &run, error);
        }
        block.runs[unit % BLOCK_UNITS] = run;
        block.values[unit % BLOCK_UNITS] = done->value;
    }
    return status == NQ_OK ? nq_checkpoint_add_block(recorder->file, &block, error) : status;
}

static nq_status save(nq_recorder *recorder, bool patient, nq_error *error)
{
    nq_database *db = &recorder->file->db;
    nq_status status = nq_database_begin(db, patient, error);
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
    uint32_t own_run;
    status = nq_checkpoint_add_run(recorder->file, own, &own_run, error);
    if (status == NQ_OK)
        status = write_units(recorder, list, own_run, error);
    if (status == NQ_OK)
        status = nq_database_execute(db, "COMMIT", error);
    if (status != NQ_OK) {
        nq_database_execute(db, "ROLLBACK", NULL);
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
