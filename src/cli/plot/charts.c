/* Each workload gets charts of its own, and whole counts get theirs. What varies among the rows
 * becomes an axis if it is a number, and otherwise tells the lines or bars apart. */
#include <math.h>

#include "nqueens.h"
#include "output/messages.h"
#include "plot/plot.h"
#include "reports/causes.h"

/* From this ratio of most threads to fewest, a linear axis crowds the first points together. */
enum { WIDE_SWEEP = 16 };

/* The rows of one workload, or those of whole counts. */
typedef struct subject {
    const run_list *list;
    const bench_row *first;
    unsigned varied_settings;
    int least_size, most_size, fewest_threads, most_threads;
    bool has_several_origins;
    bool sweeps_threads; /* within some run */
} subject;

/* What a series' name must tell, besides its settings. */
enum { NAMES_RUN = 1, NAMES_ORIGIN = 2, NAMES_SIZE = 4, NAMES_THREADS = 8 };

static bool belongs(const subject *self, const bench_row *row)
{
    return same_text(row->asked.workload, self->first->asked.workload);
}

static subject survey(const run_list *list, const bench_row *first)
{
    subject self = {.list = list,
                    .first = first,
                    .varied_settings = varied_settings(list->runs, list->count),
                    .least_size = first->asked.size,
                    .fewest_threads = first->asked.threads,
                    .most_size = first->asked.size};
    FOR_EACH_ROW (run, row, list) {
        self.has_several_origins |= !same_text(run->origin, list->runs->origin);
        if (!belongs(&self, row))
            continue;
        self.least_size = (int)fmin(self.least_size, row->asked.size);
        self.most_size = (int)fmax(self.most_size, row->asked.size);
        self.fewest_threads = (int)fmin(self.fewest_threads, row->asked.threads);
        self.most_threads = (int)fmax(self.most_threads, row->asked.threads);
        self.sweeps_threads = self.sweeps_threads || end_of_sweep(run, row, -1) != row;
    }
    return self;
}

/* A long host name must not push the label out. */
static const char *short_origin(const bench_run *run)
{
    return origin_text(clipped(run->rows->host, 24), clipped(run->rows->label, 24));
}

static const char *series_name(const subject *self, const bench_run *run, const bench_row *row,
                               int parts)
{
    const char *name = "";
    if (parts & NAMES_RUN && self->list->count > 1) {
        const char *tag = self->has_several_origins && *run->origin ? short_origin(run)
                                                                    : clipped(file_name(run), 24);
        name = text_of("#%d %s", run_number(self->list, run), tag);
    }
    if (parts & NAMES_ORIGIN && self->has_several_origins)
        name = with_item(name, short_origin(run));
    if (parts & NAMES_SIZE && self->least_size < self->most_size)
        name = with_item(name, text_of("N = %d", row->asked.size));
    name = with_item(name, describe_settings(row, self->varied_settings));
    if (parts & NAMES_THREADS)
        name = with_item(name, threads_text(row));
    return name;
}

/* A chart of scores, or of times. */
static chart figure_chart(const subject *self)
{
    const bench_row *first = self->first;
    if (is_score(first))
        return (chart){.title =
                           text_of("Score on %s, %s", first->asked.workload, score_unit(first))};
    if (self->least_size == self->most_size)
        return (chart){.title = text_of("Time of a count, N = %d", first->asked.size),
                       .y.is_seconds = true};
    return (chart){.title = "Time of a count, log scale",
                   .y = {.kind = SCALE_DECADES, .is_seconds = true}};
}

static double figure_of(const bench_row *row)
{
    return is_score(row) ? score_of(row) : row->median_seconds;
}

/* The middle of a sweep is left to the chart of speed-up. */
static chart bar_chart(const subject *self)
{
    chart bars = figure_chart(self);
    bars.kind = CHART_BARS;
    for (int direction = -1; direction <= 1; direction += 2) {
        int colour = 0;
        FOR_EACH_ROW (run, row, self->list) {
            if (!belongs(self, row) || end_of_sweep(run, row, direction) != row)
                continue;
            if (direction < 0 || end_of_sweep(run, row, -1) != row)
                chart_add(&bars, series_name(self, run, row, NAMES_RUN | NAMES_THREADS), colour,
                          figure_of(row), row->spread);
            colour++;
        }
    }
    return bars;
}

static chart size_chart(const subject *self)
{
    chart lines = figure_chart(self);
    lines.x_title = "N";
    lines.x.kind = SCALE_WHOLE_NUMBERS;
    int parts = NAMES_RUN | (self->fewest_threads < self->most_threads ? NAMES_THREADS : 0);
    FOR_EACH_ROW (run, row, self->list)
        if (belongs(self, row))
            chart_add(&lines, series_name(self, run, row, parts), row->asked.size,
                      row->median_seconds, row->spread);
    return lines;
}

static chart_zone zone_within(int from, int to, int most_threads, const char *colour,
                              const char *name)
{
    if (!from || from >= to || from >= most_threads)
        return (chart_zone){0};
    return (chart_zone){from, to < most_threads ? to : 2 * most_threads, colour, name};
}

static chart speedup_chart(const subject *self)
{
    bool wide = self->most_threads > WIDE_SWEEP * self->fewest_threads;
    chart lines = {.title = wide ? "Speed-up, log scales" : "Speed-up",
                   .x_title = "threads",
                   .x.kind = wide ? SCALE_DOUBLING : SCALE_WHOLE_NUMBERS,
                   .y.kind = wide ? SCALE_DOUBLING : SCALE_FROM_ZERO,
                   .ideal_slope = 1.0 / self->fewest_threads};
    if (self->list->count == 1) {
        const bench_run *run = self->list->runs;
        int most = self->most_threads;
        lines.zones[0] = zone_within(run->fast_cores, run->cores, most, "#fbf1d9", "slow cores");
        lines.zones[1] = zone_within(run->cores, run->cpus, most, "#e6f0f8", "sibling threads");
        lines.zones[2] =
            zone_within(run->cpus, NQ_MAX_THREADS, most, "#f8e6e2", "more threads than CPUs");
    }
    FOR_EACH_ROW (run, row, self->list) {
        const bench_row *base = end_of_sweep(run, row, -1);
        if (!belongs(self, row) || base == end_of_sweep(run, row, 1))
            continue;
        double speedup = speed_of(row) / speed_of(base);
        /* A sweep that starts later than the others starts on the ideal line. */
        chart_add(&lines, series_name(self, run, row, NAMES_RUN | NAMES_SIZE), row->asked.threads,
                  speedup * base->asked.threads / self->fewest_threads,
                  row == base ? NAN : hypot(row->spread, base->spread));
    }
    return lines;
}

/* A cause that proves a gain cannot be drawn, so the others shrink until the bar is whole. */
static void add_losses(chart *stacks, const char *name, const bench_row *row)
{
    const double losses[LOSS_COUNT] = {fmax(row->lost_to_idle, 0), fmax(row->lost_to_clock, 0),
                                       fmax(row->lost_to_cycles, 0)};
    double lost = 1 - row->efficiency, sum = losses[0] + losses[1] + losses[2];
    chart_add(stacks, name, 0, row->efficiency, NAN);
    for (int i = 0; i < LOSS_COUNT; i++)
        chart_add(stacks, name, i + 1, lost > 0 ? losses[i] * lost / sum : 0, NAN);
}

/* It has no points if no losses are known. */
static chart loss_chart(const subject *self)
{
    chart stacks = {.title = "Efficiency, and what the rest is lost to",
                    .kind = CHART_STACKS,
                    .part_names = {"efficiency", loss_names[0], loss_names[1], loss_names[2]}};
    FOR_EACH_ROW (run, row, self->list) {
        if (!belongs(self, row) || !has_losses_to_show(run, row))
            continue;
        bench_row held = *row;
        hold_against(end_of_sweep(run, row, -1), &held);
        add_losses(&stacks, series_name(self, run, row, NAMES_RUN | NAMES_SIZE | NAMES_THREADS),
                   &held);
    }
    return stacks;
}

/* The CSV of release 1.0 has no dates. */
static bool has_dates(const run_list *list)
{
    bool differ = false;
    for (int i = 0; i < list->count; i++) {
        if (isnan(list->runs[i].time))
            return false;
        differ |= list->runs[i].time != list->runs[0].time;
    }
    return differ;
}

static chart history_chart(const subject *self)
{
    bool dated = has_dates(self->list);
    chart lines = figure_chart(self);
    lines.x_title = dated ? "date (UTC)" : "run";
    lines.x.kind = dated ? SCALE_DATES : SCALE_WHOLE_NUMBERS;
    FOR_EACH_ROW (run, row, self->list)
        if (belongs(self, row))
            chart_add(&lines,
                      series_name(self, run, row, NAMES_ORIGIN | NAMES_SIZE | NAMES_THREADS),
                      dated ? run->time : run_number(self->list, run), figure_of(row), row->spread);
    return lines;
}

bool is_history(const run_list *list)
{
    json_t *origins = allocated(json_object());
    for (const bench_run *run = list->runs; run < list->runs + list->count; run++)
        ordinal_of(origins, "%d %s", run->file_number, run->origin);
    bool repeats = (int)json_object_size(origins) < list->count;
    json_decref(origins);
    return repeats;
}

static void chart_subject(const subject *self, chart_taker *take, void *context)
{
    bool history = is_history(self->list), sizes = self->least_size < self->most_size;
    chart figures = history ? history_chart(self) : sizes ? size_chart(self) : bar_chart(self);
    take(&figures, context);
    if (history || !self->sweeps_threads || self->list->has_cpu_times)
        return;
    chart speedup = speedup_chart(self), losses = loss_chart(self);
    take(&speedup, context);
    if (losses.point_count)
        take(&losses, context);
}

void make_charts(const run_list *list, chart_taker *take, void *context)
{
    json_t *workloads = allocated(json_object());
    int charted = 0;
    FOR_EACH_ROW (run, row, list) {
        if (ordinal_of(workloads, "%s", row->asked.workload) < charted)
            continue;
        charted++;
        subject found = survey(list, row);
        chart_subject(&found, take, context);
    }
    json_decref(workloads);
}
