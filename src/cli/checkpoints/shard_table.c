
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "checkpoints/checkpoints.h"
#include "output/messages.h"
#include "output/text.h"
#include "output/wording.h"

typedef struct shard_table {
    record_writer *writer;
    exit_status status;
} shard_table;

static json_t *shard_record(const nq_shard_report *shard)
{
    /* clang-format off */
    return allocated(json_pack("{si si ss sf sI sI so so}",
        "shard", shard->shard,
        "shard_count", shard->shard_count,
        "state", nq_shard_state_name(shard->state),
        "fraction", shard->fraction,
        "units_done", (json_int_t)shard->units_done,
        "units_total", (json_int_t)shard->units_total,
        "last_save", shard->host ? stored_date(shard->saved) : json_null(),
        "host", stored_text(shard->host)));
    /* clang-format on */
}

static void print_row(const nq_shard_report *shard)
{
    if (shard->shard == 1)
        printf("%5s  %-11s  %6s  %19s  %-14s  %s\n", "shard", "state", "share", "units",
               "last save", "host");
    char units[48], age[48] = "never";
    snprintf(units, sizeof units, "%" PRIu64 "/%" PRIu64, shard->units_done, shard->units_total);
    if (shard->host)
        snprintf(age, sizeof age, "%s ago",
                 format_duration(fmax((double)time(NULL) - (double)shard->saved, 0)).text);
    printf("%5d  %-11s  %5.1f%%  %19s  %-14s  %s\n", shard->shard,
           nq_shard_state_name(shard->state), floor(1000 * shard->fraction) / 10, units, age,
           shard->host && *shard->host ? text_of("%s", shard->host) : "-");
}

static void print_shard(const nq_shard_report *shard, void *context)
{
    shard_table *table = context;
    if (table->writer->format == FORMAT_TEXT)
        print_row(shard);
    else if (table->status == STATUS_DONE)
        table->status = write_record(table->writer, shard_record(shard));
}

exit_status print_shards(record_writer *writer, nq_review_request request)
{
    shard_table table = {writer, STATUS_DONE};
    request.on_shard = print_shard;
    request.context = &table;
    nq_summary summary = NQ_SUMMARY_INIT;
    nq_error error;
    nq_status outcome = nq_review(&request, NULL, &summary, NULL, &error);
    if (summary.units_disputed)
        note("%" PRIu64 " unit%s disputed; 'nqueens merge' has the list", summary.units_disputed,
             summary.units_disputed == 1 ? " is" : "s are");
    return outcome == NQ_OK ? table.status : explain_outcome(outcome, &error);
}
