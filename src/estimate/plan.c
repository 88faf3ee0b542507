/* Shards run in waves, one on each node. A plan has the fewest waves that let a shard finish within
 * the wall time. Where that would take too many shards, each is resumed in several runs instead. */
#include "estimate/plan.h"

#include <math.h>
#include <stdlib.h>

#include "schedule/runner.h"
#include "sum/shards.h"

enum {
    /* The longest job array that Slurm takes by default. */
    MOST_SHARDS = 1000,
    /* With fewer, threads stand idle for much of a shard while its last units end. */
    FEWEST_UNITS_PER_THREAD = 8,
};

/* A run stops this early, which leaves time to start the program and to save. */
static double time_limit_within(double wall_seconds)
{
    return wall_seconds - fmin(wall_seconds / 10, 300);
}

/* At best a shard's threads share its work evenly. At worst each counts a whole number of units,
 * and threads that share a unit gain nothing by it. */
static nq_figure shard_seconds(const nq_sum *sum, nq_figure core, int shards, int threads)
{
    double units = fmax((double)sum->unit_count, 1);
    double even_share = 1.0 / shards / threads;
    double in_whole_units = ceil(units * even_share) / units;
    return (nq_figure){core.value * in_whole_units, core.low * even_share,
                       core.high * in_whole_units};
}

static double longest_likely(nq_figure seconds)
{
    return fmax(seconds.high, seconds.value); /* one sample gives no interval */
}

static int choose_waves(const nq_sum *sum, nq_figure core, nq_nodes nodes, double time_limit)
{
    double most_shards =
        fmin(MOST_SHARDS, (double)sum->unit_count / nodes.threads / FEWEST_UNITS_PER_THREAD);
    int waves = 1;
    while (time_limit > 0 && (waves + 1) * nodes.count <= most_shards &&
           longest_likely(shard_seconds(sum, core, waves * nodes.count, nodes.threads)) >
               time_limit)
        waves++;
    return waves;
}

static void add_slice(int shard, nq_range slice, void *units_by_shard)
{
    ((uint64_t *)units_by_shard)[shard - 1] += slice.end - slice.first;
}

static nq_status find_fewest_units(const nq_sum *sum, int shards, uint64_t *fewest)
{
    uint64_t *units = calloc((size_t)shards, sizeof *units);
    if (!units)
        return NQ_ERROR_MEMORY;
    nq_visit_slices(sum, shards, add_slice, units);
    *fewest = units[0];
    for (int i = 1; i < shards; i++)
        *fewest = units[i] < *fewest ? units[i] : *fewest;
    free(units);
    return NQ_OK;
}

nq_status nq_plan_shards(const nq_sum *sum, nq_figure core_seconds, nq_nodes nodes,
                         nq_plan_result *plan)
{
    double time_limit = time_limit_within(nodes.wall_seconds);
    int waves = choose_waves(sum, core_seconds, nodes, time_limit), shards = waves * nodes.count;
    nq_figure each = shard_seconds(sum, core_seconds, shards, nodes.threads);
    double runs = time_limit > 0 ? ceil(longest_likely(each) / time_limit) : 1;
    *plan = (nq_plan_result){
        .seconds = {each.value * waves, each.low * waves, each.high * waves},
        .shard_seconds = each,
        .unit_seconds = core_seconds.value / fmax((double)sum->unit_count, 1),
        .time_limit = time_limit,
        .memory_bytes_per_node = (uint64_t)nq_run_memory(sum, nodes.threads),
        .nodes = nodes.count,
        .threads = nodes.threads,
        .shards = shards,
        .runs_per_shard = (int)fmin(fmax(runs, 1), INT32_MAX),
    };
    return find_fewest_units(sum, shards, &plan->fewest_units);
}
