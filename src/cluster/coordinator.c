/* Rank 0 of a cluster: hands out spans, and takes in finished units. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/sized.h"
#include "base/error.h"
#include "cluster/protocol.h"

nq_status nq_cluster_read(nq_cluster *ours, const nq_cluster *theirs, bool leads, nq_error *error)
{
    nq_status status = nq_sized_read(ours, sizeof *ours, theirs, "nq_cluster", error);
    if (status != NQ_OK)
        return status;
    if (!ours->send || !ours->receive || ours->rank < 0 || ours->rank >= ours->ranks)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT,
                       "a cluster needs both functions, and a rank below its number of ranks");
    if (leads != (ours->rank == 0))
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT,
                       "rank 0 must call nq_count_long, and every other rank nq_serve");
    return NQ_OK;
}

nq_status nq_malformed_message(int rank, nq_error *error)
{
    return NQ_FAIL(error, NQ_ERROR_UNSUPPORTED,
                   "rank %d sent a malformed message; it may run another build of nqueens", rank);
}

static nq_status send_to(nq_coordinator *lead, int rank, const void *message, size_t size,
                         nq_error *error)
{
    if (lead->cluster.send(rank, message, size, lead->cluster.context))
        return NQ_OK;
    lead->working--;
    return NQ_FAIL(error, NQ_INCOMPLETE, "rank %d is gone", rank);
}

nq_status nq_coordinator_start(nq_coordinator *lead, const nq_job_identity *job,
                               const nq_ranges *work, nq_error *error)
{
    size_t size = sizeof(nq_job_message) + work->count * sizeof(nq_range);
    nq_job_message *briefing = calloc(1, size);
    if (!briefing)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    snprintf(briefing->version, sizeof briefing->version, "%s", nq_version());
    briefing->job = *job;
    for (size_t i = 0; i < work->count; i++)
        briefing->work[i] = work->items[i];

    lead->briefed = true;
    lead->unheard = lead->working = lead->cluster.ranks - 1;
    nq_status status = NQ_OK;
    for (int rank = 1; rank < lead->cluster.ranks; rank++)
        if (send_to(lead, rank, briefing, size, error) != NQ_OK)
            status = NQ_INCOMPLETE;
    free(briefing);
    return status;
}

void nq_coordinator_dismiss(nq_coordinator *lead)
{
    for (int rank = 1; rank < lead->cluster.ranks; rank++)
        send_to(lead, rank, "", DISMISSAL_BYTES, NULL);
}

static nq_status reply_to(nq_coordinator *lead, nq_run_state *ledger, int rank, uint32_t wanted,
                          nq_error *error)
{
    union {
        nq_reply reply;
        char room[sizeof(nq_reply) + (NQ_MAX_THREADS + 1) * sizeof(nq_span)];
    } message;
    nq_reply *reply = memset(&message, 0, sizeof *reply);
    reply->stop = lead->stopping;
    size_t count = 0;
    while (count < wanted && count <= NQ_MAX_THREADS && !lead->unheard && !reply->stop &&
           !reply->exhausted) {
        reply->exhausted = !nq_state_claim(ledger, &reply->spans[count]);
        count += !reply->exhausted;
    }
    return send_to(lead, rank, reply, sizeof *reply + count * sizeof(nq_span), error);
}

/* The run goes into the checkpoint as it is. */
static bool is_sound_run(const nq_run_record *run, int rank)
{
    return IS_TERMINATED(run->version) && IS_TERMINATED(run->kernel) &&
           IS_TERMINATED(run->runtime) && IS_TERMINATED(run->host) && run->rank == rank &&
           run->threads >= 0 && run->threads <= NQ_MAX_THREADS && run->shard == 0 &&
           run->shard_count == 0;
}

static bool is_sound_report(const nq_report *report, size_t size, int rank, const nq_sum *work)
{
    if (!is_whole_message(size, sizeof *report, sizeof(nq_finished)) ||
        !is_sound_run(&report->run, rank) || (unsigned)report->status > NQ_INCOMPLETE)
        return false;
    for (size_t i = 0; i < (size - sizeof *report) / sizeof(nq_finished); i++)
        if (report->units[i].unit >= work->unit_count)
            return false;
    return true;
}

static nq_status take_report(nq_coordinator *lead, nq_run_state *ledger, int rank,
                             nq_report *report, size_t size, nq_error *error)
{
    if (size < sizeof *report || rank < 1 || rank >= lead->cluster.ranks) {
        lead->working--;
        return nq_malformed_message(rank, error);
    }
    if (!is_sound_report(report, size, rank, ledger->queue.sum)) {
        lead->stopping = true;
        if (report->is_last)
            lead->working--;
        else
            reply_to(lead, ledger, rank, 0, NULL); /* or the rank would wait for ever */
        return nq_malformed_message(rank, error);
    }
    if (!lead->runs[rank].rank) {
        lead->runs[rank] = report->run;
        lead->threads += (int)report->run.threads;
        if (--lead->unheard == 0)
            nq_state_add_workers(ledger, lead->threads);
    }
    nq_status status = NQ_OK;
    for (size_t i = 0; i < (size - sizeof *report) / sizeof(nq_finished); i++) {
        report->units[i].rank = (uint64_t)rank;
        lead->cpu_seconds += report->units[i].cpu_seconds;
        if (nq_state_record(ledger, &report->units[i]) != NQ_OK)
            status = fail_plainly(error, NQ_ERROR_MEMORY);
    }
    if (!report->is_last)
        return reply_to(lead, ledger, rank, report->spans_wanted, error) == NQ_OK ? status
                                                                                  : NQ_INCOMPLETE;

    lead->working--;
    if (report->status == NQ_OK)
        return status;
    /* NQ_CANCELLED would tell our caller that it knows the cause. */
    return NQ_FAIL(error, report->status == NQ_CANCELLED ? NQ_INCOMPLETE : report->status,
                   "rank %d on %.64s: %.400s", rank, report->run.host, report->error.message);
}

nq_status nq_coordinator_tick(nq_coordinator *lead, nq_run_state *ledger, nq_error *error)
{
    /* Bounded, so that busy ranks cannot keep the caller from its other duties. */
    nq_status status = NQ_OK;
    for (int turn = 1; status == NQ_OK && turn < lead->cluster.ranks; turn++) {
        int rank;
        size_t size;
        nq_report *report = lead->cluster.receive(&rank, &size, lead->cluster.context);
        if (!report)
            break;
        status = take_report(lead, ledger, rank, report, size, error);
        free(report);
    }
    return status;
}
