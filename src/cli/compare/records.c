#include "compare/records.h"

#include "output/messages.h"

static json_t *text_or_null(const char *text)
{
    return *text ? json_string(text) : json_null();
}

/* clang-format off */

static json_t *run_record(const run_list *list, int index)
{
    const timed_run *run = &list->runs[index];
    return allocated(json_pack("{si ss so so so so so}",
        "run", index + 1,
        "file", run->file.text,
        "date", text_or_null(run->date.text),
        "host", text_or_null(run->host.text),
        "cpu", text_or_null(run->cpu.text),
        "version", text_or_null(run->version.text),
        "compiler", text_or_null(run->compiler.text)));
}

static json_t *row_record(const row_group *group, const group_member *member)
{
    const timed_row *row = member->row;
    return allocated(json_pack("{ss si ss so si si sf so so so so si sf so so so}",
        "row", group->title.text,
        "run", member->run + 1,
        "name", row->name.text,
        "signature", text_or_null(row->signature.text),
        "threads", row->threads,
        "repetitions", row->repetitions,
        "median_seconds", row->seconds,
        "spread", number_or_null(row->spread),
        "score", number_or_null(row->score),
        "score_unit", text_or_null(is_score(row) ? row->score_unit : ""),
        "projected_q28_seconds", number_or_null(row->q28_seconds),
        "base_run", group->members->run + 1,
        "speed", member->ratio.value,
        "speed_low", number_or_null(member->ratio.low),
        "speed_high", number_or_null(member->ratio.high),
        "verdict", text_or_null(verdict_on(member->ratio))));
}

/* clang-format on */

static json_t *run_records(const run_list *list)
{
    json_t *runs = allocated(json_array());
    for (int i = 0; i < list->count; i++) {
        json_t *run = run_record(list, i);
        json_object_set(run, "warnings", list->runs[i].warnings);
        json_array_append_new(runs, run);
    }
    return runs;
}

exit_status write_comparison(record_writer *writer, const comparison *self)
{
    json_t *rows = allocated(json_array());
    exit_status status = STATUS_DONE;
    for (const row_group *group = self->groups; group < self->groups + self->count; group++)
        for (int i = 0; i < group->count && status == STATUS_DONE; i++) {
            const group_member *member = &group->members[i];
            json_t *row = row_record(group, member);
            if (writer->format == FORMAT_CSV)
                status =
                    write_record(writer, with_fields(row, run_record(self->list, member->run)));
            else
                json_array_append_new(rows, row);
        }
    if (writer->format == FORMAT_JSON)
        status = write_record(writer,
                              json_pack("{so sO}", "runs", run_records(self->list), "rows", rows));
    json_decref(rows);
    return status;
}
