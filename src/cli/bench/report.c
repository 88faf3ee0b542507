#include "bench/report.h"

#include <math.h>
#include <stdio.h>

#include "bench/fields.h"
#include "output/messages.h"
#include "output/record.h"

/* clang-format off */

/* Adds what every entry of the schema has. Times are in milliseconds. */
static json_t *timed(const report_writer *out, json_t *entry, const char *run_type, int repetitions,
                     json_int_t iterations, double real_time, double cpu_time)
{
    return with_fields(entry, json_pack("{sO si si ss si sI sf sf ss}",
        "run_name", json_object_get(allocated(entry), "name"),
        "family_index", 0,
        "per_family_instance_index", out->rows,
        "run_type", run_type,
        "repetitions", repetitions,
        "iterations", iterations,
        "real_time", real_time,
        "cpu_time", cpu_time,
        "time_unit", "ms"));
}

static json_t *iteration(const report_writer *out, const study *self, const study_row *row, int index)
{
    const nq_result *result = &row->results[index];
    json_t *entry = timed(out, run_fields(self, row->asked, result), "iteration",
                          row->runs, 1, 1000 * result->seconds, 1000 * result->cpu_seconds);
    with_fields(entry, json_pack("{si sf}", "repetition_index", index, "idle_share", result->idle_share));
    return with_fields(entry, score_fields(self, row, result->seconds));
}

static json_t *aggregate(const report_writer *out, const study *self, const study_row *row,
                         const char *name, bool is_time, double wall, double cpu)
{
    double scale = is_time ? 1000 : 1;
    json_t *entry = timed(out, run_fields(self, row->asked, row->results), "aggregate",
                          row->runs, row->runs, scale * wall, scale * cpu);
    const char *run_name = json_string_value(json_object_get(entry, "run_name"));
    return with_fields(entry, json_pack("{so ss ss}",
        "name", json_sprintf("%s_%s", run_name, name),
        "aggregate_name", name,
        "aggregate_unit", is_time ? "time" : "percentage"));
}

/* clang-format on */

static void print_entry(report_writer *out, json_t *entry)
{
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(entry, next, key, value)
    {
        if (json_is_null(value)) /* the schema's readers take extra fields for counters */
            json_object_del(entry, key);
    }
    fputs(out->entries++ ? ",\n    " : "\n    ", stdout);
    print_json(entry);
}

void report_begin(json_t *context)
{
    fputs("{\n  \"context\": ", stdout);
    print_json(json_incref(context));
    fputs(",\n  \"benchmarks\": [", stdout);
}

void report_row(report_writer *out, const study *self, const study_row *row)
{
    const statistics *wall = &row->wall, *cpu = &row->cpu;
    for (int i = 0; i < row->runs; i++)
        print_entry(out, iteration(out, self, row, i));
    print_entry(out, aggregate(out, self, row, "mean", true, wall->mean, cpu->mean));
    print_entry(out,
                with_fields(aggregate(out, self, row, "median", true, wall->median, cpu->median),
                            figure_fields(self, row)));
    if (isfinite(wall->spread) && isfinite(cpu->spread)) {
        print_entry(out,
                    aggregate(out, self, row, "stddev", true, wall->deviation, cpu->deviation));
        print_entry(out, aggregate(out, self, row, "cv", false, wall->spread, cpu->spread));
    }
    out->rows++;
}

void report_burn_in_row(report_writer *out, const study *self, combination asked,
                        const nq_result *result)
{
    json_t *record = burn_in_fields(self, asked, result);
    double scale = 1000.0 / (double)result->units;
    print_entry(out, timed(out, record, "iteration", 1, (json_int_t)result->units,
                           scale * result->seconds, scale * result->cpu_seconds));
    out->rows++;
}

void report_end(bool complete, json_t *warnings)
{
    printf("\n  ],\n  \"complete\": %s,\n  \"warnings\": ", complete ? "true" : "false");
    print_json(json_incref(warnings));
    puts("\n}");
}
