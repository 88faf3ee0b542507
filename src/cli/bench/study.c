#include "bench/study.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "output/messages.h"

void study_begin(study *self)
{
    self->row_count = sweep_rows(&self->sweep);
    self->rows = allocated(calloc(self->row_count, sizeof *self->rows));
    for (int i = 0; i < self->row_count; i++) {
        self->rows[i].asked = sweep_combination(&self->sweep, i);
        self->rows[i].results = allocated(calloc(self->sweep.repeats, sizeof(nq_result)));
    }
}

void study_release(study *self)
{
    for (int i = 0; i < self->row_count; i++)
        free(self->rows[i].results);
    free(self->rows);
}

/* `field` is the offset of a double in nq_result. */
static statistics field_statistics(const study_row *row, size_t field)
{
    double *values = allocated(calloc(row->runs, sizeof *values));
    for (int i = 0; i < row->runs; i++)
        values[i] = *(const double *)((const char *)&row->results[i] + field);
    statistics found = statistics_of(values, row->runs);
    free(values);
    return found;
}

/* The base row comes earlier in every round, so it has a run and is summarised already. */
static void summarise(const sweep_spec *sweep, study_row *row, const study_row *base)
{
    row->wall = field_statistics(row, offsetof(nq_result, seconds));
    row->cpu = field_statistics(row, offsetof(nq_result, cpu_seconds));
    row->idle_share = field_statistics(row, offsetof(nq_result, idle_share)).median;
    double threads = (double)row->asked.on[AXIS_THREADS] / base->asked.on[AXIS_THREADS];
    double work = sweep->kind == SWEEP_SCORE ? threads : 1;
    row->speedup = work * base->wall.median / row->wall.median;
    row->efficiency = row->speedup / threads;
}

/* One bar covers all the runs. */
typedef struct overall_progress {
    const nq_options *shown;
    int runs_done, runs;
    double seconds_done;
} overall_progress;

static void show_overall(const nq_progress *run, void *context)
{
    const overall_progress *all = context;
    nq_progress progress = {.fraction = (all->runs_done + run->fraction) / all->runs,
                            .seconds = all->seconds_done + run->seconds,
                            .seconds_left = -1,
                            .units_done = all->runs_done,
                            .units_total = all->runs};
    if (progress.fraction > 0)
        progress.seconds_left = progress.seconds * (1 / progress.fraction - 1);
    if (all->shown->on_progress)
        all->shown->on_progress(&progress, all->shown->progress_context);
}

static nq_status run_once(const sweep_spec *sweep, combination asked, overall_progress *all,
                          nq_result *result, nq_error *error)
{
    nq_request request = combination_request(asked);
    nq_options options = combination_options(asked, all->shown);
    options.on_progress = show_overall;
    options.progress_context = all;
    *result = (nq_result)NQ_RESULT_INIT;
    nq_status outcome = sweep->runs_workload
                            ? nq_time_workload(sweep->workload, &options, result, error)
                            : nq_count(&request, &options, result, error);
    if (outcome != NQ_OK)
        return outcome;
    if (result->check != NQ_CHECK_MATCH) {
        char text[NQ_TOTAL_TEXT_SIZE];
        snprintf(error->message, sizeof error->message,
                 "wrong answer: %s for size %d, with the %s engine's %s kernel",
                 nq_total_text(result->solutions, text), request.size,
                 nq_engine_name(result->engine), nq_kernel_name(result->kernel));
        return NQ_ERROR_CHECK;
    }
    all->runs_done++;
    all->seconds_done += result->seconds;
    show_overall(&(nq_progress){0}, all); /* a brief run reports nothing by itself */
    return NQ_OK;
}

exit_status study_measure(study *self, study_row *rows, int count)
{
    const sweep_spec *sweep = &self->sweep;
    char label[16] = "score";
    if (sweep->kind == SWEEP_COUNTS)
        snprintf(label, sizeof label, "n=%d", rows->asked.on[AXIS_SIZE]);
    int warm_ups = sweep->skips_warm_up ? 0 : count;
    overall_progress all = {.shown = begin_computing(&self->compute, label),
                            .runs = warm_ups + count * sweep->repeats};

    nq_error error;
    nq_status outcome = NQ_OK;
    for (int run = 0; run < all.runs && outcome == NQ_OK; run++) {
        study_row *row = &rows[run % count];
        outcome = run_once(sweep, row->asked, &all, &row->results[row->runs], &error);
        row->runs += outcome == NQ_OK && run >= warm_ups;
    }
    for (int i = 0; i < count && rows[i].runs; i++)
        summarise(sweep, &rows[i], &rows[i - i % sweep->axes[AXIS_THREADS].count]);
    return end_computing(&self->compute, outcome, &error);
}

const score_kind *study_score_kind(const study *self)
{
    return &score_kinds[sweep_workload(&self->sweep)->nodes ? SCORE_NODES : SCORE_SOLUTIONS];
}

double row_score(const study *self, const study_row *row, double seconds)
{
    const nq_workload *workload = sweep_workload(&self->sweep);
    uint64_t size = workload->nodes ? workload->nodes : workload->solutions;
    return (double)size * row->asked.on[AXIS_THREADS] / seconds;
}

double projected_q28_seconds(const study *self, const study_row *row)
{
    double repeats = sweep_workload(&self->sweep)->repeats_in_q28;
    return repeats > 0 ? repeats * row->wall.median / row->asked.on[AXIS_THREADS] : NAN;
}

placement row_placement(const study *self, const study_row *row)
{
    nq_pin pin = row->asked.on[AXIS_PIN];
    if (pin == NQ_PIN_NONE || (pin == NQ_PIN_AUTO && !row->results->pinned))
        return (placement){0};
    return placement_of(&self->cpus, pin, row->results->threads);
}
