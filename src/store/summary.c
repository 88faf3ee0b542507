#include "store/summary.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/error.h"
#include "base/names.h"
#include "base/total.h"
#include "store/collection.h"
#include "sum/shards.h"
#include "sum/view.h"

/* Summary */

static void list_shards(const nq_ranges *shards, char *text, size_t size)
{
    for (size_t i = 0, used = 0; i < shards->count; i++) {
        if (size - used < sizeof ", 65535-65536, ...") {
            snprintf(text + used, size - used, ", ...");
            return;
        }
        nq_range range = shards->items[i];
        used += (size_t)sprintf(text + used, "%s%" PRIu64, i ? ", " : "", range.first);
        if (range.end - range.first > 1)
            used += (size_t)sprintf(text + used, "-%" PRIu64, range.end - 1);
    }
}

/* NULL if there is none. */
static const nq_run_record *latest_run(const nq_runs *runs, bool of_a_shard)
{
    const nq_run_record *latest = NULL;
    for (size_t i = 0; i < runs->count; i++) {
        const nq_run_record *run = &runs->items[i];
        if (run->rank == 0 && (run->shard || !of_a_shard) &&
            (!latest || run->started >= latest->started))
            latest = run;
    }
    return latest;
}

static nq_status summarize(const nq_collection *all, nq_summary *summary, nq_error *error)
{
    const nq_sum *sum = all->job.sum;
    const nq_run_record *sharded = latest_run(&all->runs, true);
    *summary = (nq_summary){.units_done = nq_ranges_size(&all->done),
                            .units_total = sum->unit_count,
                            .shard_count = sharded ? (int)sharded->shard_count : 0};
    for (size_t i = 0; i < all->runs.count; i++)
        summary->runs += all->runs.items[i].rank == 0;
    nq_runs_time(&all->runs, &summary->seconds, &summary->cpu_seconds);

    double cost;
    nq_status status = nq_cost_of_units(sum, &all->done, &cost);
    bool complete = summary->units_done == summary->units_total;
    summary->fraction = complete ? 1 : cost / (double)nq_sum_cost(sum);
    summary->seconds_left = summary->cpu_seconds_left = -1;
    if (summary->fraction > 0) {
        summary->seconds_left = summary->seconds * (1 / summary->fraction - 1);
        summary->cpu_seconds_left = summary->cpu_seconds * (1 / summary->fraction - 1);
    }

    nq_ranges shards = {0};
    if (status == NQ_OK && sharded)
        status = nq_shards_unfinished(sum, summary->shard_count, &all->done, &shards);
    list_shards(&shards, summary->unfinished_shards, sizeof summary->unfinished_shards);
    nq_ranges_free(&shards);
    return status == NQ_OK ? NQ_OK : fail_plainly(error, status);
}

nq_status nq_checkpoints_summary(const char *const *paths, size_t path_count, nq_request *request,
                                 nq_summary *summary, nq_error *error)
{
    nq_collection all = {0};
    nq_status status = nq_collection_add_files(&all, paths, path_count, error);
    if (status == NQ_OK)
        status = summarize(&all, summary, error);
    *request = all.identity.request;
    nq_collection_close(&all);
    return status;
}

/* Merging */

static nq_status name_the_gaps(const nq_summary *summary, nq_error *error)
{
    char shards[sizeof summary->unfinished_shards + 64] = "";
    if (summary->shard_count)
        snprintf(shards, sizeof shards, "; missing or unfinished shards of %d: %s",
                 summary->shard_count, summary->unfinished_shards);
    uint64_t missing = summary->units_total - summary->units_done;
    return NQ_FAIL(error, NQ_INCOMPLETE, "%" PRIu64 " of %" PRIu64 " unit%s %s missing%s", missing,
                   summary->units_total, plural(summary->units_total), missing == 1 ? "is" : "are",
                   shards);
}

static nq_status conclude(const nq_collection *all, nq_result *result, nq_error *error)
{
    nq_summary summary;
    nq_status status = summarize(all, &summary, error);
    if (status != NQ_OK)
        return status;
    if (summary.units_done != summary.units_total)
        return name_the_gaps(&summary, error);

    *result = (nq_result){.engine = all->job.engine,
                          .kernel = NQ_KERNEL_PORTABLE,
                          .seconds = summary.seconds,
                          .cpu_seconds = summary.cpu_seconds,
                          .units = summary.units_total};
    const nq_run_record *run = latest_run(&all->runs, false);
    if (run) {
        int kernel = nq_choice_named(run->kernel, nq_kernel_name);
        int runtime = nq_choice_named(run->runtime, nq_runtime_name);
        result->kernel = kernel < 0 ? NQ_KERNEL_AUTO : kernel;
        result->runtime = runtime < 0 ? NQ_RUNTIME_PTHREADS : runtime;
        result->threads = (int)run->threads;
    }
    return nq_job_conclude(&all->job, all->total, result, error);
}

nq_status nq_checkpoints_total(const char *const *paths, size_t path_count, const char *output,
                               nq_request *request, nq_result *result, nq_error *error)
{
    nq_collection all = {0};
    nq_status status = nq_collection_merge(&all, paths, path_count, output, error);
    if (status == NQ_OK)
        status = nq_collection_add_file(&all, all.merged, error);
    if (status == NQ_OK)
        status = conclude(&all, result, error);
    *request = all.identity.request;
    nq_collection_close(&all);
    return status;
}

/* Units */

typedef struct unit_visitor {
    const nq_runs *runs;
    nq_unit_callback *on_unit;
    void *context;
} unit_visitor;

static nq_status list_block(nq_stored_block *block, void *context, nq_error *error)
{
    const unit_visitor *list = context;
    for (int i = 0; i < BLOCK_UNITS; i++) {
        if (!block->runs[i])
            continue;
        const nq_run_record *run = &list->runs->items[block->runs[i] - 1];
        nq_stored_unit unit = {block->number * BLOCK_UNITS + i,
                               total_from_u128(block->values[i]),
                               run->version,
                               run->kernel,
                               run->host,
                               run->started};
        if (!list->on_unit(&unit, list->context))
            return fail_plainly(error, NQ_CANCELLED);
    }
    return NQ_OK;
}

nq_status nq_checkpoints_units(const char *const *paths, size_t path_count,
                               nq_unit_callback *on_unit, void *context, nq_error *error)
{
    nq_collection all = {0};
    nq_status status = nq_collection_merge(&all, paths, path_count, NULL, error);
    if (status == NQ_OK) {
        unit_visitor list = {&all.merged->runs, on_unit, context};
        status = nq_checkpoint_scan(all.merged, list_block, &list, error);
    }
    nq_collection_close(&all);
    return status == NQ_CANCELLED ? NQ_OK : status;
}
