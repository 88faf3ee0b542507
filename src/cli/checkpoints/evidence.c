
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "checkpoints/checkpoints.h"
#include "output/messages.h"

typedef struct evidence {
    json_t *runs, *audits, *files;
    dispute_list disputes;
    struct sha256_ctx units;
    exit_status status;
} evidence;

static bool add_dispute(const nq_stored_unit *unit, void *context)
{
    return note_dispute(unit, &((evidence *)context)->disputes);
}

static bool add_unit(const nq_stored_unit *unit, void *context)
{
    digest_unit(&((evidence *)context)->units, unit);
    return true;
}

static void add_audit(evidence *self, const nq_stored_run *run)
{
    /* clang-format off */
    json_array_append_new(self->audits, allocated(json_pack("{si so so sI sI sI sI}",
        "run", run->number,
        "host", stored_text(run->host),
        "started", stored_date(run->started),
        "seed", (json_int_t)run->seed,
        "units_sampled", (json_int_t)run->units_chosen,
        "units_confirmed", (json_int_t)run->units_agreed,
        "units_differed", (json_int_t)run->units_differed)));
    /* clang-format on */
}

static void add_run(const nq_stored_run *run, void *context)
{
    evidence *self = context;
    /* clang-format off */
    json_array_append_new(self->runs, allocated(json_pack(
        "{si so so so so so so so so so si si si si so so sf sf sI sI sI sI}",
        "run", run->number,
        "token", json_sprintf("%016" PRIx64, run->token),
        "purpose", stored_text(run->purpose),
        "host", stored_text(run->host),
        "cpu", stored_text(run->cpu),
        "kernel", stored_text(run->kernel),
        "version", stored_text(run->version),
        "commit", stored_text(run->commit),
        "compiler", stored_text(run->compiler),
        "runtime", stored_text(run->runtime),
        "threads", run->threads,
        "rank", run->rank,
        "shard", run->shard,
        "shard_count", run->shard_count,
        "started", stored_date(run->started),
        "last_save", stored_date(run->saved),
        "seconds", run->seconds,
        "cpu_seconds", run->cpu_seconds,
        "units", (json_int_t)run->results,
        "units_confirmed", (json_int_t)run->results_confirmed,
        "units_outvoted", (json_int_t)run->results_overruled,
        "units_disputed", (json_int_t)run->results_disputed)));
    /* clang-format on */
    if (strcmp(run->purpose, "audit") == 0)
        add_audit(self, run);
}

/* Sets errno if it fails. */
static bool hash_file(const char *path, struct sha256_ctx *hash, json_int_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    uint8_t bytes[1 << 16];
    for (size_t count; (count = fread(bytes, 1, sizeof bytes, file)) > 0; *size += count)
        sha256_update(hash, count, bytes);
    bool is_whole = !ferror(file);
    fclose(file);
    return is_whole;
}

static void add_file(const nq_stored_file *file, void *context)
{
    evidence *self = context;
    struct sha256_ctx hash;
    sha256_init(&hash);
    json_int_t size = 0;
    if (!hash_file(file->path, &hash, &size))
        self->status = FAIL(STATUS_FAILED, "cannot read %s: %s", file->path, strerror(errno));
    if (file->in_use)
        note("a run is writing to %s, so its hash will not last", file->path);
    /* clang-format off */
    json_array_append_new(self->files, allocated(json_pack("{so sI si sb sb so}",
        "path", stored_text(file->path),
        "bytes", size,
        "format", file->format,
        "in_use", file->in_use,
        "holds_findings", file->holds_findings,
        "sha256", digest_text(&hash))));
    /* clang-format on */
}

static const char *const BURNSIDE[] = {[NQ_CHECK_MATCH] = "held", [NQ_CHECK_MISMATCH] = "failed"};

static const char *method_of(const nq_request *job)
{
    switch (job->engine) {
    case NQ_ENGINE_JOIN:
        return "The queens on each colour of the chessboard are enumerated apart, tallied by the "
               "rows and columns that they fill, and the two tallies are joined";
    case NQ_ENGINE_COVER:
        return "Backtracking, always on the row or column with the fewest open squares";
    default:
        return "Backtracking row by row";
    }
}

/* `result` is NULL if there is no total, and then the error says why. */
static json_t *evidence_record(evidence *self, const nq_request *job, const nq_summary *summary,
                               const nq_result *result, const nq_error *error)
{
    char solutions[NQ_TOTAL_TEXT_SIZE];
    json_t *record = summary_record(job, summary);
    /* clang-format off */
    json_t *more = allocated(json_pack("{so so ss so sI so ss ss sf sf sI sI sI si si sO sO so sO ss}",
        "solutions", stored_text(result ? nq_total_text(result->solutions, solutions) : NULL),
        "digest", units_digest(&self->units, summary),
        "check", nq_check_name(result ? result->check : NQ_CHECK_UNKNOWN),
        "burnside", stored_text(BURNSIDE[summary->burnside]),
        "units_failing_weight", (json_int_t)summary->units_failing_weight,
        "problem", stored_text(result ? NULL : error->message),
        "method", method_of(job),
        "definition", summary->definition,
        "fraction_confirmed", summary->fraction_confirmed,
        "fraction_confirmed_across_hosts", summary->fraction_confirmed_across_hosts,
        "units_confirmed_across_hosts", (json_int_t)summary->units_confirmed_across_hosts,
        "units_audited", (json_int_t)summary->units_audited,
        "units_settled_by_vote", (json_int_t)summary->units_settled_by_vote,
        "hosts", summary->hosts,
        "confirming_hosts", summary->confirming_hosts,
        "runs", self->runs,
        "audits", self->audits,
        "disputes", take_disputes(&self->disputes),
        "files", self->files,
        "version", nq_version()));
    /* clang-format on */
    json_object_del(record, "runs"); /* so that the list is not in the place of the number */
    return with_fields(record, more);
}

exit_status print_evidence(record_writer *writer, nq_review_request request)
{
    evidence self = {allocated(json_array()), allocated(json_array()),
                     .files = allocated(json_array())};
    request.on_dispute = add_dispute;
    sha256_init(&self.units);
    request.on_unit = add_unit;
    request.on_run = add_run;
    request.on_file = add_file;
    request.context = &self;
    nq_request job = NQ_REQUEST_INIT;
    nq_summary summary = NQ_SUMMARY_INIT;
    nq_result result = NQ_RESULT_INIT;
    nq_error error;
    nq_status outcome = nq_review(&request, &job, &summary, &result, &error);
    if (outcome != NQ_OK && outcome != NQ_INCOMPLETE && outcome != NQ_ERROR_CHECK)
        self.status = explain_outcome(outcome, &error);
    if (self.status == STATUS_DONE) {
        json_t *record =
            evidence_record(&self, &job, &summary, outcome == NQ_OK ? &result : NULL, &error);
        if (writer->format == FORMAT_TEXT)
            print_evidence_as_markdown(record);
        else
            self.status = write_record(writer, json_incref(record));
        json_decref(record);
        if (summary.units_failing_weight ||
            (summary.burnside == NQ_CHECK_MISMATCH && outcome != NQ_OK))
            self.status = explain_outcome(outcome, &error);
    }
    json_decref(self.runs);
    json_decref(self.audits);
    json_decref(self.files);
    json_decref(self.disputes.records);
    return self.status;
}
