#include "store/shard_states.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "sum/shards.h"

const char *nq_shard_state_name(int state)
{
    static const char *const names[] = {"not started", "stopped", "running", "done"};
    return state >= 0 && state <= NQ_SHARD_STATE_DONE ? names[state] : NULL;
}

/* That of the latest run of a shard, even on a host that is left out. 0 if there was none. */
static int latest_shard_count(const nq_collection *all)
{
    const nq_run_record *latest = NULL;
    const nq_runs *lists[] = {&all->left_out, &all->runs};
    for (int list = 0; list < 2; list++)
        for (size_t i = 0; i < lists[list]->count; i++) {
            const nq_run_record *run = &lists[list]->items[i];
            if (run->shard && (!latest || run->started >= latest->started))
                latest = run;
        }
    return latest ? (int)latest->shard_count : 0;
}

typedef struct shard_tally {
    nq_shard_report report;
    double slices, slices_done; /* they are of equal cost */
    bool is_live;
} shard_tally;

typedef struct slice_walk {
    shard_tally *shards;
    const nq_ranges *stored;
    size_t next_range; /* the first that may reach into the slices to come */
} slice_walk;

static void add_slice(int shard, nq_range slice, void *context)
{
    slice_walk *walk = context;
    if (slice.first == slice.end)
        return;
    uint64_t done = 0;
    for (; walk->next_range < walk->stored->count; walk->next_range++) {
        nq_range range = walk->stored->items[walk->next_range];
        uint64_t first = range.first > slice.first ? range.first : slice.first;
        uint64_t end = range.end < slice.end ? range.end : slice.end;
        done += first < end ? end - first : 0;
        if (range.end > slice.end)
            break;
    }
    shard_tally *tally = &walk->shards[shard - 1];
    tally->report.units_done += done;
    tally->report.units_total += slice.end - slice.first;
    tally->slices++;
    tally->slices_done += (double)done / (double)(slice.end - slice.first);
}

/* NULL unless the run counted one of these shards. A job without shards is its own only one. */
static shard_tally *shard_of(const nq_run_record *run, shard_tally *shards, int shard_count)
{
    if (run->rank != 0 || run->shard_count != shard_count || !has_purpose(run, PURPOSE_COUNT))
        return NULL;
    return &shards[run->shard ? run->shard - 1 : 0];
}

static void add_runs(const nq_collection *all, shard_tally *shards, int shard_count)
{
    for (size_t i = 0; i < all->runs.count; i++) {
        const nq_run_record *run = &all->runs.items[i];
        shard_tally *tally = shard_of(run, shards, shard_count);
        if (tally && (!tally->report.host || run->saved >= tally->report.saved)) {
            tally->report.saved = run->saved;
            tally->report.host = run->host;
        }
    }
    for (size_t i = 0; i < all->file_count; i++) {
        uint32_t live = all->files[i].live_run;
        shard_tally *tally =
            live ? shard_of(&all->runs.items[live - 1], shards, shard_count) : NULL;
        if (tally)
            tally->is_live = true;
    }
}

static nq_shard_state state_of(const shard_tally *tally)
{
    if (tally->report.units_done == tally->report.units_total)
        return NQ_SHARD_STATE_DONE;
    if (tally->is_live)
        return NQ_SHARD_STATE_RUNNING;
    return tally->report.host || tally->report.units_done ? NQ_SHARD_STATE_STOPPED
                                                          : NQ_SHARD_STATE_NOT_STARTED;
}

static void list_unfinished(const shard_tally *shards, int count, char *text, size_t size)
{
    size_t used = 0;
    for (int shard = 1; shard <= count; shard++) {
        if (shards[shard - 1].report.state == NQ_SHARD_STATE_DONE)
            continue;
        if (size - used < sizeof ", 65535-65536, ...") {
            snprintf(text + used, size - used, ", ...");
            return;
        }
        int first = shard;
        while (shard < count && shards[shard].report.state != NQ_SHARD_STATE_DONE)
            shard++;
        used += (size_t)sprintf(text + used, "%s%d", used ? ", " : "", first);
        if (shard > first)
            used += (size_t)sprintf(text + used, "-%d", shard);
    }
}

nq_status nq_review_shards(const nq_collection *all, const nq_ranges *stored,
                           nq_shard_callback *on_shard, void *context, nq_summary *summary,
                           nq_error *error)
{
    summary->shard_count = latest_shard_count(all);
    int count = summary->shard_count ? summary->shard_count : 1;
    shard_tally *shards = calloc((size_t)count, sizeof *shards);
    if (!shards)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    nq_visit_slices(all->job.sum, count, add_slice, &(slice_walk){shards, stored, 0});
    add_runs(all, shards, summary->shard_count);
    for (int i = 0; i < count; i++) {
        nq_shard_report *report = &shards[i].report;
        report->shard = i + 1;
        report->shard_count = count;
        report->state = state_of(&shards[i]);
        report->fraction = shards[i].slices ? shards[i].slices_done / shards[i].slices : 1;
        if (summary->shard_count)
            summary->shards_in_state[report->state]++;
        if (on_shard)
            on_shard(report, context);
    }
    list_unfinished(shards, summary->shard_count, summary->unfinished_shards,
                    sizeof summary->unfinished_shards);
    free(shards);
    return NQ_OK;
}
