#include "estimate/sampler.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/error.h"
#include "estimate/strata.h"
#include "platform/system.h"
#include "schedule/monitor.h"

enum {
    MAX_SAMPLES = 1 << 16,
    /* Windows are as wide as still leaves this many samples, in all and for each worker. */
    WANTED_SAMPLES = 64,
    WANTED_SAMPLES_PER_WORKER = 6,
    /* Beyond these widths more strata are worth more than a longer warm-up. */
    MAX_WINDOW_BATCHES = 8,
    MIN_WINDOWS_PER_RING = 256,
    /* Samples that must hold a solution, or solutions are too rare for a sound interval. */
    SOUND_HITS = NQ_SOUND_SAMPLES / 2,
};

/* Until a sample has shown the real pace, assume a slow machine: too wide a window may never end.
 */
static const double FIRST_SECONDS_PER_COST = 20e-9;

/* Factors that sampling cannot see: between two runs of one job, and from warm to cold units. */
static const double DRIFT = 1.05, MOST_COLD_SLOWDOWN = 4;

typedef struct sampler {
    nq_ring ring;
    nq_sampling plan;
    int threads;
    nq_stop_flag stop;

    pthread_mutex_t lock; /* guards the rest */
    nq_status failure;
    bool affordable;
    size_t started, count;
    double cost, wall_seconds, cpu_seconds; /* of the finished samples */
    uint64_t units;
    nq_sample *samples;
} sampler;

nq_figure nq_allow_for_drift(nq_figure seconds)
{
    return (nq_figure){seconds.value, seconds.low / DRIFT, seconds.high * DRIFT};
}

static nq_basis basis_of(const sampler *run)
{
    if (run->count < NQ_SOUND_SAMPLES)
        return NQ_BASIS_FEW_SAMPLES;
    size_t hits = 0;
    for (size_t i = 0; i < run->count; i++)
        hits += run->samples[i].projection[SAMPLE_VALUE] > 0;
    return hits < SOUND_HITS ? NQ_BASIS_FEW_SOLUTIONS : NQ_BASIS_SAMPLED;
}

static nq_estimate_result summarise(sampler *run, int threads)
{
    nq_strata_sort(run->samples, run->count);
    nq_figure core = nq_strata_figure(run->samples, run->count, SAMPLE_SECONDS);
    double cold = nq_strata_figure(run->samples, run->count, SAMPLE_COLD_SECONDS).value;
    double cold_share = cold > 0 ? cold / core.value : 0;
    core.low *= 1 - cold_share + cold_share / MOST_COLD_SLOWDOWN;

    /* Workers that share a CPU, with each other or with other programs, wait for it. */
    double workers = fmin(threads, (double)run->ring.sum->unit_count);
    double pace = run->cpu_seconds > 0 ? run->wall_seconds / run->cpu_seconds / workers : NAN;

    return (nq_estimate_result){
        .basis = basis_of(run),
        .threads = threads,
        .solutions = nq_strata_figure(run->samples, run->count, SAMPLE_VALUE),
        .seconds =
            nq_allow_for_drift((nq_figure){core.value * pace, core.low * pace, core.high * pace}),
        .core_seconds = core.value,
        .cold_share = cold_share,
        .samples = run->count,
        .units_sampled = run->units,
    };
}

static double window_width(const sampler *run)
{
    double wanted = fmax((double)WANTED_SAMPLES / run->threads, WANTED_SAMPLES_PER_WORKER);
    double seconds = (run->plan.deadline - run->plan.start) / wanted;
    double pace = run->wall_seconds > 0 ? run->wall_seconds / run->cost : FIRST_SECONDS_PER_COST;
    double windows = (double)run->ring.sum->batch_count / MAX_WINDOW_BATCHES;
    return fmin(seconds / pace, run->ring.length / fmax(windows, MIN_WINDOWS_PER_RING));
}

/* The deadline cuts off slow samples more often than quick ones. To keep that bias small, none
 * starts late unless samples are scarce. */
static bool worth_starting(const sampler *run)
{
    if (stop_requested(&run->stop) || run->started == MAX_SAMPLES)
        return false;
    return run->count < NQ_SOUND_SAMPLES ||
           wall_seconds() + 1.5 * run->wall_seconds / (double)run->count < run->plan.deadline;
}

static void keep(sampler *run, nq_sample sample, double wall, double cpu)
{
    run->samples[run->count++] = sample;
    run->units += sample.units;
    run->cost += sample.cost;
    run->wall_seconds += wall;
    run->cpu_seconds += cpu;

    /* A summary sorts the samples, so look only when their number has doubled. */
    size_t rounds = run->count / NQ_SOUND_SAMPLES;
    if (run->count % NQ_SOUND_SAMPLES == 0 && (rounds & (rounds - 1)) == 0 &&
        wall_seconds() + summarise(run, run->threads).seconds.high < run->plan.deadline) {
        run->affordable = true;
        run->stop = true;
    }
}

static void take_samples(void *context, int worker __attribute__((unused)))
{
    sampler *run = context;
    size_t scratch_bytes = run->ring.sum->scratch_bytes;
    void *scratch = scratch_bytes ? nq_system_map(scratch_bytes, true) : NULL;
    nq_status status = scratch || !scratch_bytes ? NQ_OK : NQ_ERROR_MEMORY;

    pthread_mutex_lock(&run->lock);
    while (status == NQ_OK && worth_starting(run)) {
        uint64_t place = nq_strata_place(run->plan.seed, run->started++);
        double width = window_width(run);
        pthread_mutex_unlock(&run->lock);

        nq_sample sample;
        double wall = wall_seconds(), cpu = thread_cpu_seconds();
        status = nq_ring_sample(&run->ring, place, width, scratch, &run->stop, &sample);
        cpu = thread_cpu_seconds() - cpu;
        wall = wall_seconds() - wall;

        pthread_mutex_lock(&run->lock);
        if (status == NQ_OK)
            keep(run, sample, wall, cpu);
    }
    if (status != NQ_OK && status != NQ_CANCELLED) {
        run->failure = status;
        run->stop = true;
    }
    pthread_mutex_unlock(&run->lock);
    nq_system_unmap(scratch, scratch_bytes);
}

static void report_progress(sampler *run, const nq_options *options)
{
    double budget = run->plan.deadline - run->plan.start, spent = wall_seconds() - run->plan.start;
    pthread_mutex_lock(&run->lock);
    nq_progress progress = nq_progress_by_time(spent, budget, run->units);
    pthread_mutex_unlock(&run->lock);
    options->on_progress(&progress, options->progress_context);
}

static void watch(sampler *run, nq_team *team, const nq_options *options)
{
    while (!nq_cancel_requested(options->cancel)) {
        double left = run->plan.deadline - wall_seconds();
        if (left <= 0 || nq_team_wait(team, fmin(left, NQ_MONITOR_SECONDS)))
            break;
        if (options->on_progress)
            report_progress(run, options);
    }
    run->stop = true;
}

static nq_status run_team(sampler *run, const nq_team_spec *plan, const nq_options *options,
                          nq_estimate_result *estimate, nq_error *error)
{
    nq_team *team;
    nq_status status = nq_team_start(plan, take_samples, run, &team, error);
    if (status != NQ_OK)
        return status;
    watch(run, team, options);
    *estimate = summarise(run, nq_team_finish(team).threads);
    status = nq_cancel_requested(options->cancel) ? NQ_CANCELLED : run->failure;
    return status == NQ_OK ? NQ_OK : fail_plainly(error, status);
}

nq_status nq_sample_sum(const nq_sum *sum, const nq_team_spec *team, const nq_options *options,
                        nq_sampling sampling, nq_estimate_result *estimate, bool *affordable,
                        nq_error *error)
{
    sampler run = {.plan = sampling,
                   .threads = team->threads,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .samples = malloc(MAX_SAMPLES * sizeof(nq_sample))};
    if (!run.samples)
        return fail_plainly(error, NQ_ERROR_MEMORY);

    /* So few units are sooner counted than sampled. */
    nq_status status = NQ_OK;
    if (sum->unit_count <= NQ_SOUND_SAMPLES) {
        run.ring.sum = sum;
        run.affordable = true;
        *estimate = summarise(&run, team->threads);
    } else {
        nq_ring_make(&run.ring, sum, thread_cpu_seconds);
        status = run_team(&run, team, options, estimate, error);
    }
    *affordable = run.affordable;
    pthread_mutex_destroy(&run.lock);
    free(run.samples);
    return status;
}
