#include "cluster/coordinator.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

static nq_status send_to(nq_coordinator *coordinator, int rank, const void *message, size_t size,
                         nq_error *error)
{
    if (coordinator->cluster.send(rank, message, size, coordinator->cluster.context))
        return NQ_OK;
    coordinator->working--;
    return NQ_FAIL(error, NQ_INCOMPLETE, "rank %d is gone", rank);
}

nq_status nq_coordinator_start(nq_coordinator *coordinator, const nq_job_identity *identity,
                               const nq_ranges *work, nq_error *error)
{
    size_t size = sizeof(nq_job_message) + work->count * sizeof(nq_range);
    nq_job_message *job_message = calloc(1, size);
    if (!job_message)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    snprintf(job_message->version, sizeof job_message->version, "%s", nq_version());
    job_message->identity = *identity;
    for (size_t i = 0; i < work->count; i++)
        job_message->work[i] = work->items[i];

    coordinator->started = true;
    coordinator->unheard = coordinator->working = coordinator->cluster.ranks - 1;
    nq_status status = NQ_OK;
    for (int rank = 1; rank < coordinator->cluster.ranks; rank++)
        if (send_to(coordinator, rank, job_message, size, error) != NQ_OK)
            status = NQ_INCOMPLETE;
    free(job_message);
    return status;
}

void nq_coordinator_dismiss(const nq_cluster *cluster)
{
    for (int rank = 1; rank < cluster->ranks; rank++)
        cluster->send(rank, "", DISMISSAL_BYTES, cluster->context);
}

static nq_status reply_to(nq_coordinator *coordinator, nq_run_state *state, int rank,
                          uint32_t wanted, nq_error *error)
{
    union {
        nq_reply reply;
        char room[sizeof(nq_reply) + (NQ_MAX_THREADS + 1) * sizeof(nq_span)];
    } message;
    nq_reply *reply = memset(&message, 0, sizeof *reply);
    reply->stop = coordinator->stopping;
    size_t count = 0;
    while (count < wanted && count <= NQ_MAX_THREADS && !coordinator->unheard && !reply->stop &&
           !reply->exhausted) {
        reply->exhausted = !nq_state_claim(state, &reply->spans[count]);
        count += !reply->exhausted;
    }
    return send_to(coordinator, rank, reply, sizeof *reply + count * sizeof(nq_span), error);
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

static nq_status take_report(nq_coordinator *coordinator, nq_run_state *state, int rank,
                             nq_report *report, size_t size, nq_error *error)
{
    if (size < sizeof *report || rank < 1 || rank >= coordinator->cluster.ranks) {
        coordinator->working--;
        return nq_malformed_message(rank, error);
    }
    if (!is_sound_report(report, size, rank, state->queue.sum)) {
        coordinator->stopping = true;
        if (report->is_last)
            coordinator->working--;
        else
            reply_to(coordinator, state, rank, 0, NULL); /* or the rank would wait for ever */
        return nq_malformed_message(rank, error);
    }
    if (!coordinator->runs[rank].rank) {
        coordinator->runs[rank] = report->run;
        coordinator->threads += (int)report->run.threads;
        if (--coordinator->unheard == 0)
            nq_state_add_workers(state, coordinator->threads);
    }
    nq_status status = NQ_OK;
    for (size_t i = 0; i < (size - sizeof *report) / sizeof(nq_finished); i++) {
        report->units[i].rank = (uint64_t)rank;
        coordinator->cpu_seconds += report->units[i].cpu_seconds;
        if (nq_state_record(state, &report->units[i]) != NQ_OK)
            status = fail_plainly(error, NQ_ERROR_MEMORY);
    }
    if (!report->is_last)
        return reply_to(coordinator, state, rank, report->spans_wanted, error) == NQ_OK
                   ? status
                   : NQ_INCOMPLETE;

    coordinator->working--;
    if (report->status == NQ_OK)
        return status;
    /* NQ_CANCELLED would tell our caller that it knows the cause. */
    return NQ_FAIL(error, report->status == NQ_CANCELLED ? NQ_INCOMPLETE : report->status,
                   "rank %d on %.64s: %.400s", rank, report->run.host, report->error.message);
}

nq_status nq_coordinator_tick(nq_coordinator *coordinator, nq_run_state *state, nq_error *error)
{
    /* Bounded, so that busy ranks cannot keep the caller from its other duties. */
    nq_status status = NQ_OK;
    for (int received = 1; status == NQ_OK && received < coordinator->cluster.ranks; received++) {
        int rank;
        size_t size;
        nq_report *report =
            coordinator->cluster.receive(&rank, &size, coordinator->cluster.context);
        if (!report)
            break;
        status = take_report(coordinator, state, rank, report, size, error);
        free(report);
    }
    return status;
}
