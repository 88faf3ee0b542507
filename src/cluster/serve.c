#include "cluster/serve.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/error.h"
#include "cluster/protocol.h"
#include "job/preflight.h"
#include "schedule/runner.h"
#include "store/recorder.h"
#include "sum/view.h"

static const double REPORT_SECONDS = 0.1;

/* Spans that have arrived. One is kept in hand, so that a worker seldom waits for rank 0. */
typedef struct inbox {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    nq_span spans[NQ_MAX_THREADS + 1];
    int count;
    int waiting; /* workers */
    bool closed;
} inbox;

typedef struct serving_rank {
    nq_cluster cluster;
    const nq_options *options;
    nq_job job;
    nq_sum *work; /* a view of the job, whose units all ranks number alike */
    int sender;   /* of the latest message */
    nq_run_record run;
    nq_run_state state;
    inbox inbox;
    bool awaits_reply, told_to_stop;
    uint32_t spans_asked; /* in the latest report */
    double next_report;
} serving_rank;

static bool claim(void *context, nq_span *span)
{
    inbox *held = &((serving_rank *)context)->inbox;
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

static void add_spans(inbox *held, const nq_span *spans, size_t count, bool closed)
{
    pthread_mutex_lock(&held->lock);
    for (size_t i = 0; i < count && held->count <= NQ_MAX_THREADS; i++)
        held->spans[held->count++] = spans[i];
    held->closed |= closed;
    pthread_cond_broadcast(&held->changed);
    pthread_mutex_unlock(&held->lock);
}

static uint32_t spans_wanted(inbox *held)
{
    pthread_mutex_lock(&held->lock);
    int wanted = held->closed ? 0 : held->waiting + 1 - held->count;
    pthread_mutex_unlock(&held->lock);
    return wanted > 0 ? (uint32_t)wanted : 0;
}

static void *receive(serving_rank *self, size_t *size)
{
    return self->cluster.receive(&self->sender, size, self->cluster.context);
}

/* NULL once rank 0 is taken for dead. */
static void *await_message(serving_rank *self, size_t *size)
{
    void *message;
    double alive = wall_seconds();
    while (!(message = receive(self, size)) && wall_seconds() < alive + NQ_GRACE_SECONDS) {
        pause_polling();
        if (!nq_cancel_requested(self->options->cancel))
            alive = wall_seconds();
    }
    return message;
}

/* Without memory for the units it still sends the rest. Rank 0 then finds them missing. */
static nq_status send_report(serving_rank *self, nq_report *head, nq_error *error)
{
    head->run = self->run;
    nq_finished_list list = nq_state_take(&self->state);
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
    nq_batch batch = sum_batch(work, span->first_batch);
    return span->first_unit >= batch.first_unit &&
           span->first_unit < batch.first_unit + batch.unit_count;
}

static nq_status take_reply(serving_rank *self, const nq_reply *reply, size_t size, nq_error *error)
{
    if (self->sender != 0 || !is_whole_message(size, sizeof *reply, sizeof(nq_span)))
        return nq_malformed_message(self->sender, error);
    size_t count = (size - sizeof *reply) / sizeof(nq_span);
    for (size_t i = 0; i < count; i++)
        if (i >= self->spans_asked || !is_sound_span(&reply->spans[i], self->state.queue.sum))
            return nq_malformed_message(self->sender, error);
    add_spans(&self->inbox, reply->spans, count, reply->exhausted);
    self->told_to_stop = reply->stop;
    return NQ_OK;
}

static nq_status exchange_messages(serving_rank *self, nq_error *error)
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
    uint32_t wanted = spans_wanted(&self->inbox);
    if (self->told_to_stop || nq_cancel_requested(self->options->cancel))
        return fail_plainly(error, NQ_CANCELLED);
    if (!self->awaits_reply && (wanted || wall_seconds() >= self->next_report))
        return send_report(self, &(nq_report){.spans_wanted = wanted}, error);
    return NQ_OK;
}

static nq_status tick(void *context, nq_error *error)
{
    serving_rank *self = context;
    nq_status status = exchange_messages(self, error);
    if (status != NQ_OK)
        add_spans(&self->inbox, NULL, 0, true);
    return status;
}

static bool is_sound_job_message(const nq_job_message *job_message, size_t size)
{
    if (!is_whole_message(size, sizeof *job_message, sizeof(nq_range)) ||
        !IS_TERMINATED(job_message->identity.definition) ||
        job_message->identity.request.struct_size != sizeof(nq_request))
        return false;
    uint64_t previous_end = 0;
    for (size_t i = 0; i < (size - sizeof *job_message) / sizeof(nq_range); i++) {
        nq_range range = job_message->work[i];
        if (range.first < previous_end || range.first >= range.end)
            return false;
        previous_end = range.end;
    }
    return previous_end <= job_message->identity.unit_count;
}

static nq_status check_job_message(const nq_job_message *job_message, size_t size, int sender,
                                   nq_error *error)
{
    /* The version comes first, since another may lay the rest out differently. */
    if (sender == 0 && size >= sizeof job_message->version &&
        strncmp((const char *)job_message, nq_version(), sizeof job_message->version) != 0)
        return NQ_FAIL(error, NQ_ERROR_UNSUPPORTED, "it runs nqueens %s, unlike rank 0",
                       nq_version());
    return sender == 0 && is_sound_job_message(job_message, size)
               ? NQ_OK
               : nq_malformed_message(sender, error);
}

static nq_status prepare(serving_rank *self, nq_job_message *job_message, size_t size,
                         nq_error *error)
{
    nq_status status =
        nq_job_restore(&self->job, &job_message->identity, "rank 0", self->options, NULL, error);
    if (status != NQ_OK)
        return status;
    nq_ranges units = {.items = job_message->work,
                       .count = (size - sizeof *job_message) / sizeof(nq_range)};
    if (nq_view_open(self->job.sum, &units, &self->work) != NQ_OK)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    return nq_preflight(&self->job, self->work, error);
}

static nq_status send_last_report(serving_rank *self, nq_report *last, nq_error *error)
{
    size_t size;
    if (self->awaits_reply)
        free(await_message(self, &size));
    nq_status status = send_report(self, last, error);
    return last->status == NQ_OK ? status : NQ_FAIL(error, last->status, "%s", last->error.message);
}

/* Progress and the time limit are rank 0's business, and each tick looks at the cancel flag. */
static nq_status count_spans(serving_rank *self, nq_report *last, nq_error *error)
{
    const nq_options unmonitored = {0};
    nq_monitor monitor = nq_monitor_start(&unmonitored, 0);
    nq_state_open(&self->state, self->work, 1, true, &monitor);
    nq_run_hooks hooks = {tick, NQ_POLL_SECONDS, claim, self};
    nq_run_report report;
    last->status = nq_run_units(&self->state, &self->job.team, &hooks, &report, &last->error);
    if (self->told_to_stop && last->status == NQ_CANCELLED)
        last->status = NQ_OK;
    nq_status status = send_last_report(self, last, error);
    nq_state_close(&self->state);
    return status;
}

/* `last` is the report that ends this rank's part. It may hold a failure already. */
static nq_status serve(serving_rank *self, nq_job_message *job_message, size_t size,
                       nq_report *last, nq_error *error)
{
    nq_status status = check_job_message(job_message, size, self->sender, &last->error);
    if (status != NQ_OK)
        last->status = status;
    if (last->status == NQ_OK)
        last->status = prepare(self, job_message, size, &last->error);
    self->run = nq_new_run_record(&self->job, self->cluster.rank);
    status = last->status == NQ_OK ? count_spans(self, last, error)
                                   : send_last_report(self, last, error);
    sum_close(self->work);
    nq_job_close(&self->job);
    return status;
}

nq_status nq_serve_coordinator(const nq_cluster *cluster, const nq_options *options,
                               nq_status options_status, const nq_error *options_error,
                               nq_error *error)
{
    serving_rank self = {
        .cluster = *cluster,
        .options = options,
        .state.lock = PTHREAD_MUTEX_INITIALIZER,
        .inbox = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER}};
    nq_report last = {.is_last = true, .status = options_status, .error = *options_error};
    nq_status status = NQ_OK;
    size_t size;
    nq_job_message *job_message = await_message(&self, &size);
    if (!job_message)
        status = fail_plainly(error, NQ_CANCELLED);
    else if (size != DISMISSAL_BYTES || self.sender != 0)
        status = serve(&self, job_message, size, &last, error);
    free(job_message);
    pthread_cond_destroy(&self.inbox.changed);
    pthread_mutex_destroy(&self.inbox.lock);
    return status;
}
