#include "bench/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <time.h>

#include "output/machine.h"
#include "output/messages.h"

static const char *const kind_names[] = {
    [SWEEP_SCORE] = "score", [SWEEP_COUNTS] = "count", [SWEEP_BURN_IN] = "burn-in"};

/* Moves the fields of `more` into the object, and returns that. */
static json_t *merged(json_t *object, json_t *more)
{
    json_object_update(allocated(object), allocated(more));
    json_decref(more);
    return object;
}

/* Made of the values as asked for, so that the rows of two machines or builds pair up. */
static json_t *row_name(sweep_kind kind, combination asked)
{
    char subject[64];
    if (kind == SWEEP_SCORE)
        snprintf(subject, sizeof subject, "%s", nq_describe_workload()->name);
    else
        snprintf(subject, sizeof subject, "n:%d/engine:%s", asked.on[AXIS_SIZE],
                 nq_engine_name(asked.on[AXIS_ENGINE]));
    return json_sprintf("%s/%s/kernel:%s/runtime:%s/pin:%s/threads:%d", kind_names[kind], subject,
                        nq_kernel_name(asked.on[AXIS_KERNEL]),
                        nq_runtime_name(asked.on[AXIS_RUNTIME]), nq_pin_name(asked.on[AXIS_PIN]),
                        asked.on[AXIS_THREADS]);
}

/* clang-format off */

static json_t *how_it_ran(sweep_kind kind, combination asked, const nq_result *result)
{
    return json_pack("{so so ss ss ss ss sb si}",
        "name", row_name(kind, asked),
        "n", kind == SWEEP_SCORE ? json_null() : json_integer(asked.on[AXIS_SIZE]),
        "engine", nq_engine_name(result->engine),
        "kernel", nq_kernel_name(result->kernel),
        "runtime", nq_runtime_name(result->runtime),
        "pin", nq_pin_name(asked.on[AXIS_PIN]),
        "pinned", result->pinned,
        "threads", result->threads);
}

static json_t *rate(const study *self, const study_row *row, double seconds)
{
    return self->sweep.kind == SWEEP_SCORE ? number_or_null(nodes_per_second(row, seconds)) : json_null();
}

static json_t *figures(const study *self, const study_row *row)
{
    placement where = row_placement(self, row);
    return json_pack("{so so si sf sf so so so sf so}",
        "cores", where.cores ? json_integer(where.cores) : json_null(),
        "siblings", where.cores ? json_integer(where.siblings) : json_null(),
        "repetitions", row->runs,
        "median_seconds", row->wall.median,
        "min_seconds", row->wall.min,
        "spread", number_or_null(row->wall.spread),
        "speedup", number_or_null(row->speedup),
        "efficiency", number_or_null(row->efficiency),
        "idle_share", row->idle_share,
        "nodes_per_second", rate(self, row, row->wall.median));
}

static json_t *csv_record(const study *self, const study_row *row)
{
    return merged(how_it_ran(self->sweep.kind, row->asked, row->results), figures(self, row));
}

static json_t *burn_in_record(combination asked, const nq_result *result)
{
    return merged(how_it_ran(SWEEP_BURN_IN, asked, result), json_pack("{sf sI}",
        "seconds", result->seconds,
        "right_counts", (json_int_t)result->units));
}

static json_t *cache(const char *type, int level, uint64_t bytes)
{
    return json_pack("{ss si sI}", "type", type, "level", level, "size", (json_int_t)bytes);
}

static json_t *context(const nq_machine *machine)
{
    char date[32];
    struct tm now;
    strftime(date, sizeof date, "%FT%T+00:00", gmtime_r(&(time_t){time(NULL)}, &now));
    struct utsname host = {0};
    uname(&host);
    double load[3] = {0};
    getloadavg(load, 3);
    const nq_workload *workload = nq_describe_workload();
    return merged(json_pack("{ss so? so? si s[ooo] s[fff] ss so? ss so sI}",
        "date", date,
        "host_name", json_string(host.nodename),
        "executable", json_string("nqueens"),
        "num_cpus", machine->cpus,
        "caches", cache("Data", 1, machine->level1_bytes),
                  cache("Unified", 2, machine->level2_bytes),
                  cache("Unified", 3, machine->level3_bytes),
        "load_avg", load[0], load[1], load[2],
        "library_build_type", machine->build_type,
        "system", json_sprintf("%s %s %s", host.sysname, host.release, host.machine),
        "workload", workload->name,
        "workload_signature", json_sprintf("%" PRIx64, workload->signature),
        "workload_nodes", (json_int_t)workload->nodes), machine_record(machine));
}

/* Adds what every entry of the schema has. Times are in milliseconds. */
static json_t *timed(const report_writer *out, json_t *entry, const char *run_type, int repetitions,
                     json_int_t iterations, double real_time, double cpu_time)
{
    return merged(entry, json_pack("{sO si si ss si sI sf sf ss}",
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
    json_t *entry = timed(out, how_it_ran(self->sweep.kind, row->asked, result), "iteration",
                          row->runs, 1, 1000 * result->seconds, 1000 * result->cpu_seconds);
    return merged(entry, json_pack("{si sf so}",
        "repetition_index", index,
        "idle_share", result->idle_share,
        "nodes_per_second", rate(self, row, result->seconds)));
}

static json_t *aggregate(const report_writer *out, const study *self, const study_row *row,
                         const char *name, bool is_time, double wall, double cpu)
{
    double scale = is_time ? 1000 : 1;
    json_t *entry = timed(out, how_it_ran(self->sweep.kind, row->asked, row->results), "aggregate",
                          row->runs, row->runs, scale * wall, scale * cpu);
    const char *run_name = json_string_value(json_object_get(entry, "run_name"));
    return merged(entry, json_pack("{so ss ss}",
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

static void print_csv(json_t *record, bool header)
{
    print_csv_row(record, header);
    json_decref(record);
}

void report_begin(report_writer *out, const study *self)
{
    const study_row *blank = self->rows;
    if (out->format == FORMAT_CSV) {
        print_csv(self->sweep.kind == SWEEP_BURN_IN ? burn_in_record(blank->asked, blank->results)
                                                    : csv_record(self, blank),
                  true);
        return;
    }
    fputs("{\n  \"context\": ", stdout);
    print_json(context(&self->machine));
    fputs(",\n  \"benchmarks\": [", stdout);
}

void report_row(report_writer *out, const study *self, const study_row *row)
{
    if (out->format == FORMAT_CSV) {
        print_csv(csv_record(self, row), false);
        return;
    }
    const statistics *wall = &row->wall, *cpu = &row->cpu;
    for (int i = 0; i < row->runs; i++)
        print_entry(out, iteration(out, self, row, i));
    print_entry(out, aggregate(out, self, row, "mean", true, wall->mean, cpu->mean));
    print_entry(out, merged(aggregate(out, self, row, "median", true, wall->median, cpu->median),
                            figures(self, row)));
    if (isfinite(wall->spread) && isfinite(cpu->spread)) {
        print_entry(out,
                    aggregate(out, self, row, "stddev", true, wall->deviation, cpu->deviation));
        print_entry(out, aggregate(out, self, row, "cv", false, wall->spread, cpu->spread));
    }
    out->rows++;
}

void report_burn_in_row(report_writer *out, combination asked, const nq_result *result)
{
    json_t *record = burn_in_record(asked, result);
    if (out->format == FORMAT_CSV) {
        print_csv(record, false);
        return;
    }
    double scale = 1000.0 / (double)result->units;
    print_entry(out, timed(out, record, "iteration", 1, (json_int_t)result->units,
                           scale * result->seconds, scale * result->cpu_seconds));
    out->rows++;
}

void report_end(report_writer *out, bool complete, json_t *warnings)
{
    if (out->format == FORMAT_CSV)
        return;
    printf("\n  ],\n  \"complete\": %s,\n  \"warnings\": ", complete ? "true" : "false");
    print_json(json_incref(warnings));
    puts("\n}");
}
