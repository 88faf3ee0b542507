#include "cluster/cluster.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/error.h"
#include "cluster/inbox.h"
#include "cluster/protocol.h"
#include "job/preflight.h"
#include "schedule/runner.h"
#include "sum/view.h"

static const double HEARTBEAT_SECONDS = 0.1;

typedef struct serving_rank {
    nq_cluster cluster;
    const nq_options *options;
    nq_job job;
    nq_sum *work; /* a view of the job, whose units all ranks number alike */
    nq_run_record run;
    nq_run_state state;
    nq_inbox inbox;

    uint64_t count_id;
    int sender; /* of the latest message */
    bool awaits_reply, told_to_stop, dismissed;
    uint32_t spans_asked; /* in the latest report */
    bool came_back_empty; /* the latest request for spans */
    double next_report;

    nq_listening_clock clock;
    double last_heard; /* by that clock */
    double patience;   /* the seconds after which rank 0 is silent */
    double deadline;   /* rank 0's time limit, by wall_seconds */
    bool is_silent;    /* rank 0 */
} serving_rank;

static void *receive(serving_rank *self, size_t *size)
{
    double now = nq_listening_seconds(&self->clock);
    void *message = self->cluster.receive(&self->sender, size, self->cluster.context);
    if (message) {
        self->last_heard = now;
        self->dismissed = self->sender == 0 && *size == DISMISSAL_BYTES;
    }
    bool silent = now - self->last_heard > self->patience;
    if (silent != self->is_silent && self->cluster.on_silence)
        self->cluster.on_silence(0, "", silent, self->cluster.context);
    self->is_silent = silent;
    return message;
}

/* Until its time limit, a silent rank 0 may be going on well, with only this rank cut off. */
static nq_status check_rank_0(const serving_rank *self, nq_error *error)
{
    if (self->is_silent && wall_seconds() > self->deadline)
        return NQ_FAIL(error, NQ_INCOMPLETE, "rank 0 is silent, and its time limit has passed");
    return NQ_OK;
}

/* Leaves *message NULL once rank 0 is given up. */
static nq_status await_message(serving_rank *self, void **message, size_t *size, nq_error *error)
{
    nq_status status = NQ_OK;
    double uncancelled = self->clock.seconds;
    while (status == NQ_OK && !(*message = receive(self, size))) {
        pause_polling();
        if (!nq_cancel_requested(self->options->cancel))
            uncancelled = self->clock.seconds;
        status = self->clock.seconds > uncancelled + NQ_GRACE_SECONDS
                     ? fail_plainly(error, NQ_CANCELLED)
                     : check_rank_0(self, error);
    }
    return status;
}

/* Without memory for the units it sends the head alone, as a failure. */
static nq_status send_report(serving_rank *self, nq_report *head, nq_error *error)
{
    head->run = self->run;
    head->count_id = self->count_id;
    nq_finished_list list = nq_state_take(&self->state);
    size_t unit_bytes = list.count * sizeof(nq_finished);
    nq_report *whole = list.count ? malloc(sizeof *head + unit_bytes) : NULL;
    if (whole) {
        *whole = *head;
        memcpy(whole->units, list.units, unit_bytes);
    } else if (list.count) {
        head->is_last = true;
        head->status = fail_plainly(&head->error, NQ_ERROR_MEMORY);
    }
    bool sent = self->cluster.send(0, whole ? whole : head, sizeof *head + (whole ? unit_bytes : 0),
                                   self->cluster.context);
    free(whole);
    free(list.units);
    self->awaits_reply = sent;
    self->dismissed = !sent; /* or as good as that */
    self->spans_asked = head->spans_wanted;
    self->next_report = wall_seconds() + HEARTBEAT_SECONDS;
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
        if (i >= self->spans_asked || !is_sound_span(&reply->spans[i], self->work))
            return nq_malformed_message(self->sender, error);
    nq_inbox_add(&self->inbox, reply->spans, count, reply->exhausted);
    self->came_back_empty = reply->exhausted;
    self->told_to_stop = reply->stop;
    return NQ_OK;
}

static nq_status exchange_messages(serving_rank *self, nq_error *error)
{
    size_t size;
    nq_reply *reply = self->awaits_reply ? receive(self, &size) : NULL;
    if (reply) {
        self->awaits_reply = false;
        self->told_to_stop = self->dismissed;
        nq_status status = self->dismissed ? NQ_OK : take_reply(self, reply, size, error);
        free(reply);
        if (status != NQ_OK)
            return status;
    }
    if (self->told_to_stop || nq_cancel_requested(self->options->cancel))
        return fail_plainly(error, NQ_CANCELLED);
    if (self->awaits_reply)
        return check_rank_0(self, error);
    uint32_t wanted = nq_inbox_wanted(&self->inbox);
    if ((wanted && !self->came_back_empty) || wall_seconds() >= self->next_report)
        return send_report(self, &(nq_report){.spans_wanted = wanted}, error);
    return NQ_OK;
}

static nq_status tick(void *context, nq_error *error)
{
    serving_rank *self = context;
    nq_status status = exchange_messages(self, error);
    if (status != NQ_OK)
        nq_inbox_add(&self->inbox, NULL, 0, true);
    return status;
}

static bool claim(void *context, nq_span *span)
{
    return nq_inbox_claim(&((serving_rank *)context)->inbox, span);
}

/* The count is probably about to end, so reports come quickly at first, and then thin out. */
static nq_status await_spans(serving_rank *self, nq_error *error)
{
    double start = wall_seconds();
    nq_status status;
    self->next_report = start;
    while ((status = tick(self, error)) == NQ_OK && nq_inbox_is_empty(&self->inbox)) {
        double now = wall_seconds();
        self->next_report = fmin(self->next_report, now + (now - start) / 4);
        pause_polling();
    }
    return status;
}

static bool is_sound_job_message(const nq_job_message *job_message, size_t size)
{
    if (!is_whole_message(size, sizeof *job_message, sizeof(nq_range)) ||
        job_message->count_id == 0 || !IS_TERMINATED(job_message->identity.definition) ||
        job_message->identity.request.struct_size != sizeof(nq_request) ||
        job_message->identity.request.definition)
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

/* Ends with the dismissal, unless rank 0 is given up first. */
static nq_status take_leave(serving_rank *self, nq_report *last, nq_error *error)
{
    nq_status status = NQ_OK;
    for (bool said = false; status == NQ_OK && !self->dismissed;) {
        if (said || self->awaits_reply) {
            size_t size;
            void *message;
            status = await_message(self, &message, &size, error);
            free(message);
            self->awaits_reply = false;
        } else {
            status = send_report(self, last, error);
            said = true;
        }
    }
    return last->status == NQ_OK ? status : NQ_FAIL(error, last->status, "%s", last->error.message);
}

/* The workers end when rank 0 has no more spans, and start again if a silent rank leaves some.
 * Progress and the time limit are rank 0's business, and each tick looks at the cancel flag. */
static nq_status count_spans(serving_rank *self, nq_report *last, nq_error *error)
{
    const nq_options unmonitored = {0};
    nq_monitor monitor = nq_monitor_start(&unmonitored, 0);
    nq_state_open(&self->state, self->work, 1, true, &monitor);
    nq_run_hooks hooks = {tick, NQ_POLL_SECONDS, claim, self};
    while (last->status == NQ_OK) {
        nq_run_report report;
        last->status = nq_run_units(&self->state, &self->job.team, &hooks, &report, &last->error);
        if (last->status == NQ_OK)
            last->status = await_spans(self, &last->error);
    }
    if (self->told_to_stop && last->status == NQ_CANCELLED)
        last->status = NQ_OK;
    nq_status status = take_leave(self, last, error);
    nq_state_close(&self->state);
    return status;
}

static void adopt_terms(serving_rank *self, const nq_job_message *job_message)
{
    self->count_id = job_message->count_id;
    self->deadline = wall_seconds() + job_message->seconds_left;
    if (job_message->silence_seconds > 0)
        self->patience = job_message->silence_seconds;
}

/* `last` is the report that ends this rank's part. It may hold a failure already. */
static nq_status serve(serving_rank *self, nq_job_message *job_message, size_t size,
                       nq_report *last, nq_error *error)
{
    nq_status status = check_job_message(job_message, size, self->sender, &last->error);
    if (status == NQ_OK)
        adopt_terms(self, job_message);
    else
        last->status = status;
    if (last->status == NQ_OK)
        last->status = prepare(self, job_message, size, &last->error);
    self->run = nq_new_run_record(&self->job, self->cluster.rank);
    status = last->status == NQ_OK ? count_spans(self, last, error) : take_leave(self, last, error);
    sum_close(self->work);
    nq_job_close(&self->job);
    return status;
}

nq_status nq_serve_coordinator(const nq_cluster *cluster, const nq_options *options,
                               nq_status options_status, const nq_error *options_error,
                               nq_error *error)
{
    serving_rank self = {.cluster = *cluster,
                         .options = options,
                         .state.lock = PTHREAD_MUTEX_INITIALIZER,
                         .inbox = NQ_INBOX_INIT,
                         .patience = INFINITY};
    nq_report last = {.is_last = true, .status = options_status, .error = *options_error};
    size_t size;
    void *job_message;
    nq_status status = await_message(&self, &job_message, &size, error);
    if (status == NQ_OK && !self.dismissed)
        status = serve(&self, job_message, size, &last, error);
    free(job_message);
    nq_inbox_close(&self.inbox);
    return status;
}
