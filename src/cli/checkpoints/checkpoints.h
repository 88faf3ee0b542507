/* What the commands print of checkpoints. */
#ifndef NQ_CLI_CHECKPOINTS_CHECKPOINTS_H
#define NQ_CLI_CHECKPOINTS_CHECKPOINTS_H

#include <jansson.h>
#include <nettle/sha2.h>

#include "nqueens.h"
#include "output/record.h"

/* Names and dates that come from checkpoints. A name may hold any bytes. */

/* The text as JSON, made safe by text_of, or null if there is none. */
json_t *stored_text(const char *text);

/* Such as "2027-03-01T12:00:00Z". Null for a date that cannot be written so. */
json_t *stored_date(int64_t seconds_since_1970);

/* A record's string, or `absent` if the key has none. */
const char *text_field(const json_t *record, const char *key, const char *absent);

/* The summary */

json_t *summary_record(const nq_request *job, const nq_summary *summary);
void print_summary(const nq_request *job, const nq_summary *summary);

/* The record of a run of shards that has ended: the summary of its checkpoint, and no total. */
exit_status write_shard_record(record_writer *writer, const nq_long_run *run, bool is_done);

/* A row for each shard of a job. */

exit_status print_shards(record_writer *writer, nq_review_request request);

/* The units in checkpoints: as CSV, and as a SHA-256 digest, by which two counts can be compared
 * however they were sharded. */

exit_status print_stored_units(const char *const *paths, size_t path_count);

/* Adds the line "unit,value". The units must come in order. */
void digest_unit(struct sha256_ctx *hash, const nq_stored_unit *unit);

/* Ends the hash, and gives it in hexadecimal. */
json_t *digest_text(struct sha256_ctx *hash);

/* The same for a hash of units, but null unless every unit has a value. */
json_t *units_digest(struct sha256_ctx *hash, const nq_summary *summary);

/* Two counts under different definitions, key by key. */

exit_status print_key_comparison(record_writer *writer, const char *const *paths,
                                 size_t path_count);

/* Tells of the units on which runs disagree, and of the runs that lost a vote. */

/* Starts zeroed. */
typedef struct dispute_list {
    json_t *records; /* the first disputed units, each with its results; NULL while there is none */
    uint64_t count, last_unit;
} dispute_list;

/* Notes one result of a disputed unit, and adds it to the dispute_list. */
nq_unit_callback note_dispute;

/* The list's records as an array, which the caller releases. */
json_t *take_disputes(dispute_list *list);

/* Notes a run that has lost a vote. It needs no context. */
nq_run_callback note_if_overruled;

/* Notes that a file of findings has been written. It needs no context. */
nq_file_callback note_findings;

void advise_on_disputes(void);

/* What a referee needs to know of a count: one record, printed as JSON or as Markdown. */

/* FORMAT_TEXT gives Markdown. */
exit_status print_evidence(record_writer *writer, nq_review_request request);

void print_evidence_as_markdown(const json_t *evidence);

#endif
