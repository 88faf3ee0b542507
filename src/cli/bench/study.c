#include "bench/study.h"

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

static nq_status run_once(sweep_kind kind, combination asked, overall_progress *all,
                          nq_result *result, nq_error *error)
{
    nq_request request = combination_request(asked);
    nq_options options = combination_options(asked, all->shown);
    options.on_progress = show_overall;
    options.progress_context = all;
    *result = (nq_result)NQ_RESULT_INIT;
    nq_status outcome = kind == SWEEP_SCORE ? nq_run_workload(&options, result, error)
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
        outcome = run_once(sweep->kind, row->asked, &all, &row->results[row->runs], &error);
        row->runs += outcome == NQ_OK && run >= warm_ups;
    }
    for (int i = 0; i < count && rows[i].runs; i++)
        summarise(sweep, &rows[i], &rows[i - i % sweep->axes[AXIS_THREADS].count]);
    return end_computing(&self->compute, outcome, &error);
}

double nodes_per_second(const study_row *row, double seconds)
{
    return (double)nq_describe_workload()->nodes * row->asked.on[AXIS_THREADS] / seconds;
}

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

placement row_placement(const study *self, const study_row *row)
{
    nq_pin pin = row->asked.on[AXIS_PIN];
    if (pin != NQ_PIN_CORES && pin != NQ_PIN_THREADS && !row->results->pinned)
        return (placement){0};
    int cpus = smaller(row->results->threads, self->machine.cpus);
    int cores = smaller(cpus, self->machine.cores);
    return (placement){.cores = cores,
                       .slow_cores = cores - smaller(cores, self->machine.fast_cores),
                       .siblings = cpus - cores};
}
