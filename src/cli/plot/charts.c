/* Each workload gets charts of its own, and whole counts get theirs. What varies among the rows
 * becomes an axis if it is a number, and otherwise tells the lines or bars apart. */
#include "plot/charts.h"

#include <math.h>

#include "nqueens.h"
#include "output/wording.h"

/* From this ratio of most threads to fewest, a linear axis crowds the first points together. */
enum { WIDE_SWEEP = 16 };

/* The rows of one workload, or those of whole counts. */
typedef struct subject {
    const run_list *list;
    const timed_row *first;
    unsigned varied_settings;
    int least_size, most_size, fewest_threads, most_threads;
    bool sweeps_threads; /* within some run */
} subject;

/* What a series' name must tell, besides its settings. */
enum { NAMES_RUN = 1, NAMES_HOST = 2, NAMES_SIZE = 4, NAMES_THREADS = 8 };

static bool belongs(const subject *self, const timed_row *row)
{
    return same_label(&row->workload, &self->first->workload);
}

/* Of the run's rows that differ from this one only in threads, that with the fewest or the most. */
static const timed_row *end_of_sweep(const timed_run *run, const timed_row *row, int direction)
{
    const timed_row *end = row;
    for (const timed_row *other = run->rows; other < run->rows + run->row_count; other++)
        if (direction * (other->threads - end->threads) > 0 && other->size == row->size &&
            same_label(&other->workload, &row->workload) && !differing_settings(other, row))
            end = other;
    return end;
}

static subject survey(const run_list *list, const timed_row *first)
{
    subject self = {list,           first,          0,    first->size, first->size,
                    first->threads, first->threads, false};
    FOR_EACH_ROW(run, row, list)
    {
        if (!belongs(&self, row))
            continue;
        self.varied_settings |= differing_settings(first, row);
        self.least_size = (int)fmin(self.least_size, row->size);
        self.most_size = (int)fmax(self.most_size, row->size);
        self.fewest_threads = (int)fmin(self.fewest_threads, row->threads);
        self.most_threads = (int)fmax(self.most_threads, row->threads);
        self.sweeps_threads |= end_of_sweep(run, row, -1) != row;
    }
    return self;
}

static bool has_several_hosts(const run_list *list)
{
    for (int i = 1; i < list->count; i++)
        if (!same_label(&list->runs[i].host, &list->runs[0].host))
            return true;
    return false;
}

static label series_name(const subject *self, const timed_run *run, const timed_row *row, int parts)
{
    label name = {0};
    if (parts & NAMES_RUN && self->list->count > 1) {
        label tag = has_several_hosts(self->list) && *run->host.text ? run->host : file_name(run);
        name = label_of("#%d %s", (int)(run - self->list->runs) + 1, label_clipped(tag, 24).text);
    }
    if (parts & NAMES_HOST && has_several_hosts(self->list))
        label_add(&name, label_clipped(run->host, 40));
    if (parts & NAMES_SIZE && self->least_size < self->most_size)
        label_add(&name, label_of("N = %d", row->size));
    label_add(&name, describe_settings(row, self->varied_settings));
    if (parts & NAMES_THREADS)
        label_add(&name, label_of("%d thread%s", row->threads, plural(row->threads)));
    return name;
}

/* A chart of scores, or of times. */
static chart figure_chart(const subject *self)
{
    const timed_row *first = self->first;
    if (is_score(first))
        return (chart){.title =
                           label_of("Score on %s, %s", first->workload.text, first->score_unit)};
    if (self->least_size == self->most_size)
        return (chart){.title = label_of("Time of a count, N = %d", first->size),
                       .y.is_seconds = true};
    return (chart){.title = label_of("Time of a count, log scale"),
                   .y = {.kind = SCALE_DECADES, .is_seconds = true}};
}

static double figure_of(const timed_row *row)
{
    return is_score(row) ? row->score : row->seconds;
}

/* The middle of a sweep is left to the chart of speed-up. */
static chart bar_chart(const subject *self)
{
    chart bars = figure_chart(self);
    bars.has_bars = true;
    for (int direction = -1; direction <= 1; direction += 2) {
        int colour = 0;
        FOR_EACH_ROW(run, row, self->list)
        {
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
    FOR_EACH_ROW(run, row, self->list)
    if (belongs(self, row))
        chart_add(&lines, series_name(self, run, row, parts), row->size, row->seconds, row->spread);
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
    chart lines = {.title = label_of(wide ? "Speed-up, log scales" : "Speed-up"),
                   .x_title = "threads",
                   .x.kind = wide ? SCALE_DOUBLING : SCALE_WHOLE_NUMBERS,
                   .y.kind = wide ? SCALE_DOUBLING : SCALE_FROM_ZERO,
                   .ideal_slope = 1.0 / self->fewest_threads};
    if (self->list->count == 1) {
        const timed_run *run = self->list->runs;
        int most = self->most_threads;
        lines.zones[0] = zone_within(run->fast_cores, run->cores, most, "#fbf1d9", "slow cores");
        lines.zones[1] = zone_within(run->cores, run->cpus, most, "#e6f0f8", "sibling threads");
        lines.zones[2] =
            zone_within(run->cpus, NQ_MAX_THREADS, most, "#f8e6e2", "more threads than CPUs");
    }
    FOR_EACH_ROW(run, row, self->list)
    {
        const timed_row *base = end_of_sweep(run, row, -1);
        if (!belongs(self, row) || base == end_of_sweep(run, row, 1))
            continue;
        double speedup = speed_of(row) / speed_of(base);
        /* A sweep that starts later than the others starts on the ideal line. */
        chart_add(&lines, series_name(self, run, row, NAMES_RUN | NAMES_SIZE), row->threads,
                  speedup * base->threads / self->fewest_threads,
                  row == base ? NAN : hypot(row->spread, base->spread));
    }
    return lines;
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
    FOR_EACH_ROW(run, row, self->list)
    if (belongs(self, row))
        chart_add(&lines, series_name(self, run, row, NAMES_HOST | NAMES_SIZE | NAMES_THREADS),
                  dated ? run->time : (double)(run - self->list->runs + 1), figure_of(row),
                  row->spread);
    return lines;
}

bool is_history(const run_list *list)
{
    for (const timed_run *run = list->runs; run < list->runs + list->count; run++)
        for (const timed_run *earlier = list->runs; earlier < run; earlier++)
            if (earlier->file_number == run->file_number && same_label(&earlier->host, &run->host))
                return true;
    return false;
}

static void chart_subject(const subject *self, chart_taker *take, void *context)
{
    bool history = is_history(self->list), sizes = self->least_size < self->most_size;
    chart figures = history ? history_chart(self) : sizes ? size_chart(self) : bar_chart(self);
    take(&figures, context);
    if (!history && self->sweeps_threads) {
        chart speedup = speedup_chart(self);
        take(&speedup, context);
    }
}

static const timed_row *first_of_subject(const run_list *list, const timed_row *member)
{
    FOR_EACH_ROW(run, row, list)
    if (same_label(&row->workload, &member->workload))
        return row;
    return member;
}

void make_charts(const run_list *list, chart_taker *take, void *context)
{
    FOR_EACH_ROW(run, row, list)
    {
        if (first_of_subject(list, row) != row)
            continue;
        subject found = survey(list, row);
        chart_subject(&found, take, context);
    }
}
