/* A rank other than 0: counts the spans that it is given, and reports the units. */
#include <stdlib.h>
#include <string.h>

#include "api/sized.h"
#include "base/clock.h"
#include "base/error.h"
#include "cluster/protocol.h"
#include "job/task.h"
#include "schedule/runner.h"
#include "sum/view.h"

static const double REPORT_SECONDS = 0.1;

/* Spans that have arrived. One is kept in hand, so that a worker seldom waits for rank 0. */
typedef struct stock {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    nq_span spans[NQ_MAX_THREADS + 1];
    int count;
    int waiting; /* workers */
    bool closed;
} stock;

typedef struct server {
    nq_cluster cluster;
    const nq_cancel *cancel;
    int sender; /* of the latest message */
    nq_run_record run;
    nq_run_state ledger;
    stock stock;
    bool awaits_reply, told_to_stop;
    uint32_t spans_asked; /* in the latest report */
    double next_report;
} server;

static bool claim(void *context, nq_span *span)
{
    stock *held = &((server *)context)->stock;
    pthread_mutex_lock(&held->lock);
    held->waiting++;
    while (!held->count && !held->closed)
        pthread_cond_wait(&held->changed, &held->lock);
    held->waiting--;
    bool claimed = held->count > 0;
    if (claimed) {
        *span = held->spans[0];
        memmove(held->spans, held->spans + 1, (size_t)--held->count * sizeof *span);
    }
    pthread_mutex_unlock(&held->lock);
    return claimed;
}

static void restock(stock *held, const nq_span *spans, size_t count, bool closed)
{
    pthread_mutex_lock(&held->lock);
    for (size_t i = 0; i < count && held->count <= NQ_MAX_THREADS; i++)
        held->spans[held->count++] = spans[i];
    held->closed |= closed;
    pthread_cond_broadcast(&held->changed);
    pthread_mutex_unlock(&held->lock);
}

static uint32_t spans_wanted(stock *held)
{
    pthread_mutex_lock(&held->lock);
    int wanted = held->closed ? 0 : held->waiting + 1 - held->count;
    pthread_mutex_unlock(&held->lock);
    return wanted > 0 ? (uint32_t)wanted : 0;
}

static void *receive(server *self, size_t *size)
{
    return self->cluster.receive(&self->sender, size, self->cluster.context);
}

/* NULL once rank 0 is taken for dead. */
static void *await_message(server *self, size_t *size)
{
    void *message;
    double alive = wall_seconds();
    while (!(message = receive(self, size)) && wall_seconds() < alive + NQ_GRACE_SECONDS) {
        pause_polling();
        if (!nq_cancel_requested(self->cancel))
            alive = wall_seconds();
    }
    return message;
}

/* Without memory for the units it still sends the rest. Rank 0 then finds them missing. */
static nq_status send_report(server *self, nq_report *head, nq_error *error)
{
    head->run = self->run;
    nq_finished_list list = nq_state_take(&self->ledger);
    size_t unit_bytes = list.count * sizeof(nq_finished);
    nq_report *whole = list.count ? malloc(sizeof *head + unit_bytes) : NULL;
    if (whole) {
        *whole = *head;
        memcpy(whole->units, list.units, unit_bytes);
    }
    bool sent = self->cluster.send(0, whole ? whole : head, sizeof *head + (whole ? unit_bytes : 0),
                                   self->cluster.context);
    free(whole);
    free(list.units);
    self->awaits_reply = sent;
    self->spans_asked = head->spans_wanted;
    self->next_report = wall_seconds() + REPORT_SECONDS;
    return sent ? NQ_OK : NQ_FAIL(error, NQ_INCOMPLETE, "rank 0 is gone");
}

static bool is_sound_span(const nq_span *span, const nq_sum *work)
{
    if (span->first_unit >= span->end_unit || span->end_unit > work->unit_count ||
        span->first_batch >= work->batch_count)
        return false;
    nq_batch batch = work->methods->batch(work, span->first_batch);
    return span->first_unit >= batch.first_unit &&
           span->first_unit < batch.first_unit + batch.unit_count;
}

static nq_status take_reply(server *self, const nq_reply *reply, size_t size, nq_error *error)
{
    if (self->sender != 0 || !is_whole_message(size, sizeof *reply, sizeof(nq_span)))
        return nq_malformed_message(self->sender, error);
    size_t count = (size - sizeof *reply) / sizeof(nq_span);
    for (size_t i = 0; i < count; i++)
        if (i >= self->spans_asked || !is_sound_span(&reply->spans[i], self->ledger.queue.sum))
            return nq_malformed_message(self->sender, error);
    restock(&self->stock, reply->spans, count, reply->exhausted);
    self->told_to_stop = reply->stop;
    return NQ_OK;
}

static nq_status exchange_messages(server *self, nq_error *error)
{
    size_t size;
    nq_reply *reply = self->awaits_reply ? receive(self, &size) : NULL;
    if (reply) {
        self->awaits_reply = false;
        nq_status status = take_reply(self, reply, size, error);
        free(reply);
        if (status != NQ_OK)
            return status;
    }
    uint32_t wanted = spans_wanted(&self->stock);
    if (self->told_to_stop || nq_cancel_requested(self->cancel))
        return fail_plainly(error, NQ_CANCELLED);
    if (!self->awaits_reply && (wanted || wall_seconds() >= self->next_report))
        return send_report(self, &(nq_report){.spans_wanted = wanted}, error);
    return NQ_OK;
}

static nq_status tick(void *context, nq_error *error)
{
    server *self = context;
    nq_status status = exchange_messages(self, error);
    if (status != NQ_OK)
        restock(&self->stock, NULL, 0, true);
    return status;
}

static bool is_sound_briefing(const nq_job_message *briefing, size_t size)
{
    if (!is_whole_message(size, sizeof *briefing, sizeof(nq_range)) ||
        !IS_TERMINATED(briefing->job.definition) ||
        briefing->job.request.struct_size != sizeof(nq_request))
        return false;
    uint64_t previous_end = 0;
    for (size_t i = 0; i < (size - sizeof *briefing) / sizeof(nq_range); i++) {
        nq_range range = briefing->work[i];
        if (range.first < previous_end || range.first >= range.end)
            return false;
        previous_end = range.end;
    }
    return previous_end <= briefing->job.unit_count;
}

static nq_status check_briefing(const nq_job_message *briefing, size_t size, int sender,
                                nq_error *error)
{
    /* The version comes first, since another may lay the rest out differently. */
    if (sender == 0 && size >= sizeof briefing->version &&
        strncmp((const char *)briefing, nq_version(), sizeof briefing->version) != 0)
        return NQ_FAIL(error, NQ_ERROR_UNSUPPORTED, "it runs nqueens %s, unlike rank 0",
                       nq_version());
    return sender == 0 && is_sound_briefing(briefing, size) ? NQ_OK
                                                            : nq_malformed_message(sender, error);
}

static nq_status prepare(nq_task *task, nq_view *work, nq_job_message *briefing, size_t size,
                         const nq_options *options, nq_error *error)
{
    nq_status status = nq_task_restore(task, &briefing->job, "rank 0", options, error);
    if (status != NQ_OK)
        return status;
    nq_ranges units = {.items = briefing->work,
                       .count = (size - sizeof *briefing) / sizeof(nq_range)};
    if (nq_view_open(work, task->sum, &units) != NQ_OK)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    return nq_check_before_start(&task->plan, &work->sum, error);
}

static nq_status serve(server *self, nq_job_message *briefing, size_t size,
                       const nq_options *options, nq_error *error)
{
    nq_task task = {0};
    nq_view work = {0};
    nq_report last = {.is_last = true};
    last.status = check_briefing(briefing, size, self->sender, &last.error);
    if (last.status == NQ_OK)
        last.status = prepare(&task, &work, briefing, size, options, &last.error);
    self->run = nq_task_run_record(&task, self->cluster.rank);
    nq_state_open(&self->ledger, &work.sum, 1, true);

    nq_run_hooks hooks = {tick, NQ_POLL_SECONDS, claim, self};
    nq_run_report report;
    if (last.status == NQ_OK)
        last.status = nq_run_units(&self->ledger, &task.plan.team, &hooks, &report, &last.error);
    if (self->told_to_stop && last.status == NQ_CANCELLED)
        last.status = NQ_OK;
    if (self->awaits_reply)
        free(await_message(self, &size));
    nq_status status = send_report(self, &last, error);

    nq_state_close(&self->ledger);
    nq_view_close(&work);
    nq_task_close(&task);
    return last.status == NQ_OK ? status : NQ_FAIL(error, last.status, "%s", last.error.message);
}

nq_status nq_serve(const nq_cluster *cluster, const nq_options *options, nq_error *error)
{
    server self = {
        .stock = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER}};
    nq_status status = nq_cluster_read(&self.cluster, cluster, false, error);
    if (status != NQ_OK)
        return status;
    /* Bad options are refused after the briefing, so that rank 0 hears of them. */
    nq_options known = {0};
    if (options && nq_sized_read(&known, sizeof known, options, "nq_options", NULL) == NQ_OK)
        self.cancel = known.cancel;

    size_t size;
    nq_job_message *briefing = await_message(&self, &size);
    if (!briefing)
        status = fail_plainly(error, NQ_CANCELLED);
    else if (size != DISMISSAL_BYTES || self.sender != 0)
        status = serve(&self, briefing, size, options, error);
    free(briefing);
    pthread_cond_destroy(&self.stock.changed);
    pthread_mutex_destroy(&self.stock.lock);
    return status;
}
