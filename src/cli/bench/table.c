#include "bench/table.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "output/wording.h"

enum { N_WIDTH = 2, WORD_WIDTH = 8, THREADS_WIDTH = 7 };

/* A value that is the same in every row stands above the table instead. */
static bool has_column(const sweep_spec *sweep, axis which)
{
    if (which == AXIS_SIZE || which == AXIS_ENGINE)
        return !sweep->runs_workload;
    return which == AXIS_THREADS || sweep_varies(sweep, which);
}

static bool shows_placement(const study *self)
{
    const nq_machine *machine = &self->machine;
    return self->sweep.follows_topology || machine->fast_cores < machine->cpus ||
           machine->numa_nodes > 1 || machine->packages > 1;
}

/* Prints the headings if `values` is NULL. */
static void print_combination(const sweep_spec *sweep, const combination *values)
{
    for (axis which = 0; which < AXIS_COUNT; which++) {
        if (!has_column(sweep, which))
            continue;
        int width = which == AXIS_SIZE ? N_WIDTH : THREADS_WIDTH;
        if (axis_word(which, 0))
            printf(" %-*s", WORD_WIDTH,
                   values ? axis_word(which, values->on[which]) : axis_name(which));
        else if (values)
            printf(" %*d ", width, values->on[which]);
        else
            printf(" %*s ", width, axis_name(which));
    }
}

static void print_method(const study *self)
{
    const sweep_spec *sweep = &self->sweep;
    const nq_workload *workload = sweep_workload(sweep);
    if (sweep->runs_workload)
        printf("workload  %s, signature %" PRIx64 ", %" PRIu64 " %s a thread\n", workload->name,
               workload->signature, workload->nodes ? workload->nodes : workload->solutions,
               workload->nodes ? "nodes" : "solutions");
    if (sweep->kind == SWEEP_BURN_IN)
        printf("burn-in   %s", format_duration(sweep->duration).text);
    else
        printf("runs      %d%s", sweep->repeats, sweep->skips_warm_up ? "" : " after a warm-up");
    for (axis which = AXIS_KERNEL; which <= AXIS_PIN; which++) {
        int value = sweep->axes[which].values[0];
        if (which == AXIS_KERNEL && value == NQ_KERNEL_AUTO)
            value = self->machine.default_kernel;
        if (!has_column(sweep, which))
            printf(", %s %s", axis_name(which), axis_word(which, value));
    }
    putchar('\n');
}

void table_begin(const study *self)
{
    const nq_machine *machine = &self->machine;
    printf("machine   %s (cores: %d, hardware threads: %d)\n", machine->cpu_model, machine->cores,
           machine->cpus);
    printf("build     nqueens %s, %s, %s\n", nq_version(), machine->compiler, machine->build_type);
    print_method(self);
    putchar('\n');
    print_combination(&self->sweep, NULL);
    if (self->sweep.kind == SWEEP_SCORE)
        printf(" %s ", study_score_kind(self)->unit);
    if (self->sweep.kind == SWEEP_BURN_IN)
        puts("      time  right counts");
    else
        printf("    median    minimum  spread  speed-up  efficiency   idle%s\n",
               shows_placement(self) ? "  placement" : "");
}

/* Three significant digits, in a unit that suits them. */
static void print_time(double seconds)
{
    const char *unit = seconds < 1 ? "ms" : "s";
    double value = seconds < 1 ? 1000 * seconds : seconds;
    printf("%7.*f %-2s ", (value < 1) + (value < 10) + (value < 100), value, unit);
}

static void print_placement(const nq_machine *machine, placement where)
{
    if (!where.cores) {
        fputs("  unpinned", stdout);
        return;
    }
    if (where.slow_cores)
        printf("  %d fast + %d slow core%s", where.cores - where.slow_cores, where.slow_cores,
               plural(where.slow_cores));
    else
        printf("  %d core%s", where.cores, plural(where.cores));
    if (where.siblings)
        printf(" + %d sibling%s", where.siblings, plural(where.siblings));
    if (machine->numa_nodes > 1)
        printf(", %d node%s", where.numa_nodes, plural(where.numa_nodes));
    if (machine->packages > 1)
        printf(", %d package%s", where.packages, plural(where.packages));
}

static double shown_score(const study *self, const study_row *row)
{
    return row_score(self, row, row->wall.median) / study_score_kind(self)->size;
}

void table_row(const study *self, const study_row *row)
{
    combination shown = row->asked;
    if (!sweep_varies(&self->sweep, AXIS_ENGINE))
        shown.on[AXIS_ENGINE] = row->results->engine;
    print_combination(&self->sweep, &shown);
    if (self->sweep.kind == SWEEP_SCORE)
        printf(" %*.0f ", (int)strlen(study_score_kind(self)->unit), shown_score(self, row));
    print_time(row->wall.median);
    print_time(row->wall.min);
    if (isnan(row->wall.spread))
        printf("%7s", "-");
    else
        printf("%6.1f%%", 100 * row->wall.spread);
    printf("%10.2f%11.0f%%%6.1f%%", row->speedup, 100 * row->efficiency, 100 * row->idle_share);
    if (shows_placement(self))
        print_placement(&self->machine, row_placement(self, row));
    putchar('\n');
}

void table_burn_in_row(const study *self, combination asked, const nq_result *result)
{
    asked.on[AXIS_THREADS] = result->threads;
    print_combination(&self->sweep, &asked);
    print_time(result->seconds);
    printf("%13" PRIu64 "\n", result->units);
}

static void print_score(const study *self, const study_row *row)
{
    int threads = row->asked.on[AXIS_THREADS];
    printf("%.0f %s on %d thread%s", shown_score(self, row), study_score_kind(self)->unit, threads,
           plural(threads));
}

static void print_scores(const study *self, const study_row *first, const study_row *last)
{
    fputs("\nscore     ", stdout);
    print_score(self, first);
    if (last != first) {
        fputs(", ", stdout);
        print_score(self, last);
        printf("\nspeed-up  %.2f", last->speedup);
        /* The spreads of a ratio's two sides add in quadrature. */
        if (last->runs > 1)
            printf(" +/- %.2f", last->speedup * hypot(first->wall.spread, last->wall.spread));
    }
    putchar('\n');
    double seconds = projected_q28_seconds(self, last);
    int threads = last->asked.on[AXIS_THREADS];
    if (!isnan(seconds))
        printf("Q(28)     about %s on %d thread%s (a projection)\n", format_duration(seconds).text,
               threads, plural(threads));
}

void table_end(const study *self)
{
    const axis_values *threads = &self->sweep.axes[AXIS_THREADS];
    if (self->sweep.kind == SWEEP_BURN_IN) {
        puts("\nEvery count was right.");
        return;
    }
    if (self->sweep.kind == SWEEP_SCORE && threads->count == self->row_count)
        print_scores(self, self->rows, &self->rows[self->row_count - 1]);
    if (threads->values[0] > 1)
        printf("\nSpeed-up and efficiency are against %d threads.\n", threads->values[0]);
}
