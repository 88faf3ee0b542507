#include "bench/table.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "output/wording.h"

enum { N_WIDTH = 2, WORD_WIDTH = 8, THREADS_WIDTH = 7 };

/* A value that is the same in every row stands above the table instead. */
static bool has_column(const sweep_spec *sweep, axis which)
{
    if (which == AXIS_SIZE || which == AXIS_ENGINE)
        return sweep->kind != SWEEP_SCORE;
    return which == AXIS_THREADS || sweep_varies(sweep, which);
}

static bool shows_placement(const study *self)
{
    const nq_machine *machine = &self->machine;
    return self->sweep.follows_topology || machine->fast_cores < machine->cpus;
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
    const nq_workload *workload = nq_describe_workload();
    if (sweep->kind == SWEEP_SCORE)
        printf("workload  %s, signature %" PRIx64 ", %" PRIu64 " nodes a thread\n", workload->name,
               workload->signature, workload->nodes);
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
    if (self->sweep.kind == SWEEP_BURN_IN)
        puts("      time  right counts");
    else
        printf("%s    median    minimum  spread  speed-up  efficiency   idle%s\n",
               self->sweep.kind == SWEEP_SCORE ? " Mnodes/s " : "",
               shows_placement(self) ? "  placement" : "");
}

/* Three significant digits, in a unit that suits them. */
static void print_time(double seconds)
{
    const char *unit = seconds < 1 ? "ms" : "s";
    double value = seconds < 1 ? 1000 * seconds : seconds;
    printf("%7.*f %-2s ", (value < 1) + (value < 10) + (value < 100), value, unit);
}

static void print_placement(placement where)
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
}

void table_row(const study *self, const study_row *row)
{
    combination shown = row->asked;
    if (!sweep_varies(&self->sweep, AXIS_ENGINE))
        shown.on[AXIS_ENGINE] = row->results->engine;
    print_combination(&self->sweep, &shown);
    if (self->sweep.kind == SWEEP_SCORE)
        printf(" %8.0f ", nodes_per_second(row, row->wall.median) / 1e6);
    print_time(row->wall.median);
    print_time(row->wall.min);
    if (isnan(row->wall.spread))
        printf("%7s", "-");
    else
        printf("%6.1f%%", 100 * row->wall.spread);
    printf("%10.2f%11.0f%%%6.1f%%", row->speedup, 100 * row->efficiency, 100 * row->idle_share);
    if (shows_placement(self))
        print_placement(row_placement(self, row));
    putchar('\n');
}

void table_burn_in_row(const study *self, combination asked, const nq_result *result)
{
    asked.on[AXIS_THREADS] = result->threads;
    print_combination(&self->sweep, &asked);
    print_time(result->seconds);
    printf("%13" PRIu64 "\n", result->units);
}

static void print_score(const study_row *row)
{
    int threads = row->asked.on[AXIS_THREADS];
    printf("%.0f Mnodes/s on %d thread%s", nodes_per_second(row, row->wall.median) / 1e6, threads,
           plural(threads));
}

static void print_scores(const study_row *first, const study_row *last)
{
    fputs("\nscore     ", stdout);
    print_score(first);
    if (last != first) {
        fputs(", ", stdout);
        print_score(last);
        printf("\nspeed-up  %.2f", last->speedup);
        /* The spreads of a ratio's two sides add in quadrature. */
        if (last->runs > 1)
            printf(" +/- %.2f", last->speedup * hypot(first->wall.spread, last->wall.spread));
    }
    putchar('\n');
}

void table_end(const study *self)
{
    const axis_values *threads = &self->sweep.axes[AXIS_THREADS];
    if (self->sweep.kind == SWEEP_BURN_IN) {
        puts("\nEvery count was right.");
        return;
    }
    if (self->sweep.kind == SWEEP_SCORE && threads->count == self->row_count)
        print_scores(self->rows, &self->rows[self->row_count - 1]);
    if (threads->values[0] > 1)
        printf("\nSpeed-up and efficiency are against %d threads.\n", threads->values[0]);
}
