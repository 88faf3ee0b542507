#include "bench/fields.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "output/machine.h"
#include "output/messages.h"
#include "output/record.h"
#include "reports/label.h"

static const char *const kind_names[] = {
    [SWEEP_SCORE] = "score", [SWEEP_COUNTS] = "count", [SWEEP_BURN_IN] = "burn-in"};

/* Made of the values as asked for, so that the rows of two machines or builds pair up. */
static json_t *row_name(const sweep_spec *sweep, combination asked)
{
    label subject = sweep->runs_workload ? label_of("%s", sweep_workload(sweep)->name)
                                         : label_of("n:%d/engine:%s", asked.on[AXIS_SIZE],
                                                    nq_engine_name(asked.on[AXIS_ENGINE]));
    return json_sprintf("%s/%s/kernel:%s/runtime:%s/pin:%s/threads:%d", kind_names[sweep->kind],
                        subject.text, nq_kernel_name(asked.on[AXIS_KERNEL]),
                        nq_runtime_name(asked.on[AXIS_RUNTIME]), nq_pin_name(asked.on[AXIS_PIN]),
                        asked.on[AXIS_THREADS]);
}

static json_t *if_pinned(placement where, int count)
{
    return where.cores ? json_integer(count) : json_null();
}

/* clang-format off */

static json_t *cache(const char *type, int level, uint64_t bytes)
{
    return json_pack("{ss si sI}", "type", type, "level", level, "size", (json_int_t)bytes);
}

json_t *context_fields(const study *self)
{
    char date[32], host[256] = "";
    struct tm now;
    strftime(date, sizeof date, "%FT%T+00:00", gmtime_r(&(time_t){time(NULL)}, &now));
    gethostname(host, sizeof host - 1);
    struct utsname system = {0};
    uname(&system);
    double load[3] = {0};
    getloadavg(load, 3);
    const nq_machine *machine = &self->machine;
    const nq_workload *workload = sweep_workload(&self->sweep);
    return with_fields(json_pack("{ss ss ss si s[ooo] s[fff] ss so? ss so sI sI}",
        "date", date,
        "host_name", label_of("%s", host).text,
        "executable", "nqueens",
        "num_cpus", machine->cpus,
        "caches", cache("Data", 1, machine->level1_bytes),
                  cache("Unified", 2, machine->level2_bytes),
                  cache("Unified", 3, machine->level3_bytes),
        "load_avg", load[0], load[1], load[2],
        "library_build_type", machine->build_type,
        "system", json_sprintf("%s %s %s", system.sysname, system.release, system.machine),
        "workload", workload->name,
        "workload_signature", json_sprintf("%" PRIx64, workload->signature),
        "workload_nodes", (json_int_t)workload->nodes,
        "workload_solutions", (json_int_t)workload->solutions), machine_record(machine));
}

json_t *run_fields(const study *self, combination asked, const nq_result *result)
{
    return json_pack("{so so ss ss ss ss sb si}",
        "name", row_name(&self->sweep, asked),
        "n", self->sweep.runs_workload ? json_null() : json_integer(asked.on[AXIS_SIZE]),
        "engine", nq_engine_name(result->engine),
        "kernel", nq_kernel_name(result->kernel),
        "runtime", nq_runtime_name(result->runtime),
        "pin", nq_pin_name(asked.on[AXIS_PIN]),
        "pinned", result->pinned,
        "threads", result->threads);
}

json_t *score_fields(const study *self, const study_row *row, double seconds)
{
    json_t *fields = allocated(json_object());
    for (const score_kind *kind = score_kinds; kind < score_kinds + SCORE_KINDS; kind++) {
        bool applies = self->sweep.runs_workload && kind == study_score_kind(self);
        json_object_set_new(fields, kind->field,
                            number_or_null(applies ? row_score(self, row, seconds) : NAN));
    }
    return fields;
}

json_t *figure_fields(const study *self, const study_row *row)
{
    placement where = row_placement(self, row);
    return with_fields(json_pack("{so so si sf sf so so so sf so so so}",
        "cores", if_pinned(where, where.cores),
        "siblings", if_pinned(where, where.siblings),
        "repetitions", row->runs,
        "median_seconds", row->wall.median,
        "min_seconds", row->wall.min,
        "spread", number_or_null(row->wall.spread),
        "speedup", number_or_null(row->speedup),
        "efficiency", number_or_null(row->efficiency),
        "idle_share", row->idle_share,
        "numa_nodes", if_pinned(where, where.numa_nodes),
        "packages", if_pinned(where, where.packages),
        "projected_q28_seconds", number_or_null(projected_q28_seconds(self, row))),
        score_fields(self, row, row->wall.median));
}

json_t *burn_in_fields(const study *self, combination asked, const nq_result *result)
{
    return with_fields(run_fields(self, asked, result), json_pack("{sf sI}",
        "seconds", result->seconds,
        "right_counts", (json_int_t)result->units));
}

/* What tells one run of a history from another. */
static json_t *origin_fields(const study *self, json_t *context)
{
    return json_pack("{sO sO sO sO sO sO? sO sO}",
        "date", json_object_get(context, "date"),
        "host", json_object_get(context, "host_name"),
        "cpu", json_object_get(context, "cpu"),
        "version", json_object_get(context, "version"),
        "compiler", json_object_get(context, "compiler"),
        "signature", self->sweep.runs_workload ? json_object_get(context, "workload_signature") : NULL,
        "default_threads", json_object_get(context, "threads"),
        "build_type", json_object_get(context, "build_type"));
}

/* clang-format on */

static void move_to_end(json_t *record, const char *key)
{
    json_t *value = json_incref(json_object_get(record, key));
    json_object_del(record, key);
    json_object_set_new(record, key, value);
}

/* The columns of release 1.0 keep their places. No figure comes last, where a write that was cut
 * short could leave a wrong one. */
json_t *csv_fields(const study *self, const study_row *row, json_t *context)
{
    static const char *const last[] = {"numa_nodes", "packages", "solutions_per_second",
                                       "projected_q28_seconds", "build_type"};
    json_t *record =
        with_fields(run_fields(self, row->asked, row->results), figure_fields(self, row));
    with_fields(record, origin_fields(self, context));
    for (size_t i = 0; i < sizeof last / sizeof *last; i++)
        move_to_end(record, last[i]);
    return record;
}

json_t *burn_in_csv_fields(const study *self, combination asked, const nq_result *result,
                           json_t *context)
{
    return with_fields(burn_in_fields(self, asked, result), origin_fields(self, context));
}
