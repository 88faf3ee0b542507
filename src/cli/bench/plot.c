/* The picture has its own background, so it suits light and dark pages. */
#include "bench/plot.h"

#include <math.h>
#include <stdlib.h>

#include "output/messages.h"
#include "output/svg.h"

/* In pixels. A panel is a frame with its margins, above a legend. */
enum {
    PANEL_WIDTH = 480,
    FRAME_LEFT = 72,
    FRAME_TOP = 84,
    FRAME_WIDTH = 380,
    FRAME_HEIGHT = 260,
    FRAME_BOTTOM = FRAME_TOP + FRAME_HEIGHT,
    LEGEND_TOP = FRAME_BOTTOM + 62,
    LEGEND_PITCH = 18,
};

#define FAINT "#66727e"
#define IDEAL_STROKE "stroke=\"" FAINT "\" stroke-dasharray=\"5 4\""

/* Okabe and Ito's colours, which colour-blind people can tell apart. Dashes take over after. */
static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                      "#e69f00", "#56b4e9", "#000000"};
static const char *const dashes[] = {"none", "8 3", "2 3", "8 3 2 3"};
enum { COLOURS = sizeof colours / sizeof *colours, DASHES = sizeof dashes / sizeof *dashes };

typedef struct range {
    double low, high;
} range;

typedef struct panel {
    FILE *file;
    const study *study;
    axis across; /* threads, under speed-up; or size, under the logarithm of time */
    range x, y;
    int legend_lines;
} panel;

static double x_at(const panel *chart, double x)
{
    return FRAME_LEFT + FRAME_WIDTH * (x - chart->x.low) / (chart->x.high - chart->x.low);
}

static double y_at(const panel *chart, double y)
{
    return FRAME_BOTTOM - FRAME_HEIGHT * (y - chart->y.low) / (chart->y.high - chart->y.low);
}

static double height_of(const panel *chart, const study_row *row)
{
    return chart->across == AXIS_THREADS ? row->speedup : log10(row->wall.median);
}

/* 1, 2 or 5 times a power of ten, for at most eight steps. */
static int tick_step(range span)
{
    int step = 1;
    for (int i = 0; 8 * step < span.high - span.low; i++)
        step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    return step;
}

static void choose_ranges(panel *chart)
{
    const study *self = chart->study;
    const axis_values *along = &self->sweep.axes[chart->across];
    double first = along->values[0], last = along->values[along->count - 1];
    range seen = {INFINITY, -INFINITY};
    for (const study_row *row = self->rows; row < self->rows + self->row_count; row++)
        if (row->runs)
            seen = (range){fmin(seen.low, height_of(chart, row)),
                           fmax(seen.high, height_of(chart, row))};
    if (seen.low > seen.high)
        seen = (range){0, 1};
    if (chart->across == AXIS_THREADS) {
        chart->x = (range){0, 1.04 * last};
        chart->y = (range){0, 1.04 * fmax(seen.high, last / first)};
    } else {
        chart->x = (range){first - 0.25, last + 0.25};
        chart->y = (range){floor(seen.low), floor(seen.high) + 1};
    }
}

static void draw_line(FILE *file, double x1, double y1, double x2, double y2, const char *stroke)
{
    fprintf(file, "<path d=\"M%.1f %.1fL%.1f %.1f\" %s/>\n", x1, y1, x2, y2, stroke);
}

/* The caller writes the text, and closes the element. */
static void open_text(FILE *file, double x, double y, const char *style)
{
    fprintf(file, "<text x=\"%.1f\" y=\"%.1f\" %s>", x, y, style);
}

/* The uneven lines between the powers of ten. */
static void draw_log_grid(const panel *chart)
{
    for (int decade = (int)chart->y.low; decade < chart->y.high; decade++)
        for (int digit = 2; digit < 10; digit++) {
            double y = y_at(chart, decade + log10(digit));
            draw_line(chart->file, FRAME_LEFT, y, FRAME_LEFT + FRAME_WIDTH, y,
                      "stroke=\"#f0f2f5\"");
        }
}

static void draw_axes(const panel *chart)
{
    FILE *file = chart->file;
    const char *grid = "stroke=\"#dde2e7\"", *centred = "text-anchor=\"middle\"";
    bool speedup = chart->across == AXIS_THREADS;
    int step = tick_step(chart->x);
    for (int x = (int)ceil(chart->x.low / step) * step; x <= chart->x.high; x += step) {
        draw_line(file, x_at(chart, x), FRAME_TOP, x_at(chart, x), FRAME_BOTTOM, grid);
        open_text(file, x_at(chart, x), FRAME_BOTTOM + 18, centred);
        fprintf(file, "%d</text>\n", x);
    }
    step = tick_step(chart->y);
    for (int y = (int)chart->y.low; y <= chart->y.high; y += step) {
        draw_line(file, FRAME_LEFT, y_at(chart, y), FRAME_LEFT + FRAME_WIDTH, y_at(chart, y), grid);
        open_text(file, FRAME_LEFT - 8, y_at(chart, y) + 4, "text-anchor=\"end\"");
        if (speedup)
            fprintf(file, "%d</text>\n", y);
        else
            fprintf(file, "%g %s</text>\n", pow(10, y < 0 ? y + 3 : y), y < 0 ? "ms" : "s");
    }
    fprintf(file, "<path d=\"M%d %dV%dh%d\" fill=\"none\" stroke=\"" FAINT "\"/>\n", FRAME_LEFT,
            FRAME_TOP, FRAME_BOTTOM, FRAME_WIDTH);
    open_text(file, FRAME_LEFT + FRAME_WIDTH / 2.0, FRAME_BOTTOM + 38, centred);
    fprintf(file, "%s</text>\n", speedup ? "threads" : "N");
    open_text(file, FRAME_LEFT, FRAME_TOP - 14, "font-size=\"14\" font-weight=\"bold\"");
    fprintf(file, "%s</text>\n", speedup ? "Speed-up" : "Time of a count, log scale");
}

/* Leaves the line's text element open. */
static void open_legend_line(panel *chart, const char *stroke)
{
    int y = LEGEND_TOP + LEGEND_PITCH * chart->legend_lines++;
    draw_line(chart->file, FRAME_LEFT, y - 4, FRAME_LEFT + 28, y - 4, stroke);
    open_text(chart->file, FRAME_LEFT + 36, y, "");
}

/* Shades the thread counts over `from` and up to `to`. */
static void draw_zone(panel *chart, int from, int to, const char *colour, const char *name)
{
    const axis_values *threads = &chart->study->sweep.axes[AXIS_THREADS];
    int last = threads->values[threads->count - 1];
    if (from >= to || from >= last)
        return;
    double left = x_at(chart, from), right = x_at(chart, to < last ? to : chart->x.high);
    fprintf(chart->file, "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\" fill=\"%s\"/>\n",
            left, FRAME_TOP, right - left, FRAME_HEIGHT, colour);
    char stroke[64];
    snprintf(stroke, sizeof stroke, "stroke=\"%s\" stroke-width=\"12\"", colour);
    open_legend_line(chart, stroke);
    fprintf(chart->file, "%s</text>\n", name);
}

static void draw_ideal(panel *chart)
{
    double fewest = chart->study->sweep.axes[AXIS_THREADS].values[0];
    draw_line(chart->file, x_at(chart, 0), y_at(chart, 0), x_at(chart, chart->x.high),
              y_at(chart, chart->x.high / fewest), IDEAL_STROKE);
    open_legend_line(chart, IDEAL_STROKE);
    fputs("ideal</text>\n", chart->file);
}

static void print_series_name(const panel *chart, combination asked)
{
    int parts = 0;
    for (axis which = 0; which < AXIS_COUNT; which++) {
        if (which == chart->across || !sweep_varies(&chart->study->sweep, which))
            continue;
        int value = asked.on[which];
        fprintf(chart->file, "%s%s ", parts++ ? ", " : "", axis_name(which));
        if (axis_word(which, value))
            fputs(axis_word(which, value), chart->file);
        else
            fprintf(chart->file, "= %d", value);
    }
    fprintf(chart->file, "%s</text>\n", parts ? "" : "measured");
}

/* A series is the rows that differ only on the panel's axis. Those lie `stride` apart. */
static void draw_series(panel *chart, const study_row *first, int stride, int number)
{
    const char *colour = colours[number % COLOURS];
    char stroke[96];
    snprintf(stroke, sizeof stroke, "stroke=\"%s\" stroke-width=\"2\" stroke-dasharray=\"%s\"",
             colour, dashes[number / COLOURS % DASHES]);
    double last_x = 0, last_y = 0;
    for (int i = 0; i < chart->study->sweep.axes[chart->across].count; i++) {
        const study_row *row = &first[i * stride];
        if (!row->runs)
            break;
        double x = x_at(chart, row->asked.on[chart->across]);
        double y = y_at(chart, height_of(chart, row));
        if (i)
            draw_line(chart->file, last_x, last_y, x, y, stroke);
        fprintf(chart->file, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\" fill=\"%s\"/>\n", x, y,
                colour);
        last_x = x;
        last_y = y;
    }
    open_legend_line(chart, stroke);
    print_series_name(chart, first->asked);
}

/* Returns the number of lines in its legend. */
static int draw_panel(FILE *file, const study *self, axis across, int left)
{
    panel chart = {.file = file, .study = self, .across = across};
    const nq_machine *machine = &self->machine;
    choose_ranges(&chart);
    fprintf(file, "<g transform=\"translate(%d)\">\n", left);
    if (across == AXIS_THREADS) {
        draw_zone(&chart, machine->fast_cores, machine->cores, "#fbf1d9", "slow cores");
        draw_zone(&chart, machine->cores, machine->cpus, "#e6f0f8", "sibling threads");
        draw_zone(&chart, machine->cpus, NQ_MAX_THREADS, "#f8e6e2", "more threads than CPUs");
    } else {
        draw_log_grid(&chart);
    }
    draw_axes(&chart);
    if (across == AXIS_THREADS)
        draw_ideal(&chart);

    const axis_values *along = &self->sweep.axes[across];
    int stride = across == AXIS_THREADS ? 1 : self->row_count / along->count, series = 0;
    for (const study_row *row = self->rows; row < self->rows + self->row_count; row++)
        if (row->runs && row->asked.on[across] == along->values[0])
            draw_series(&chart, row, stride, series++);
    fputs("</g>\n", file);
    return chart.legend_lines;
}

void plot_begin(FILE *file)
{
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", file);
}

void plot_study(FILE *file, const study *self)
{
    const sweep_spec *sweep = &self->sweep;
    bool speedup = sweep_varies(sweep, AXIS_THREADS) || sweep->kind == SWEEP_SCORE;
    bool times = sweep_varies(sweep, AXIS_SIZE) || !speedup;

    /* The picture's height comes first in the file, but follows from the legends. */
    char *panels;
    size_t bytes;
    FILE *draft = allocated(open_memstream(&panels, &bytes));
    int left_lines = speedup ? draw_panel(draft, self, AXIS_THREADS, 0) : 0;
    int right_lines = times ? draw_panel(draft, self, AXIS_SIZE, speedup * PANEL_WIDTH) : 0;
    fclose(draft);
    int width = (speedup + times) * PANEL_WIDTH;
    int height = LEGEND_TOP + LEGEND_PITCH * (left_lines > right_lines ? left_lines : right_lines);

    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" role=\"img\" font-family=\"sans-serif\" font-size=\"12\" "
            "fill=\"" INK "\">\n<title>nqueens benchmark</title>\n"
            "<rect x=\"0.5\" y=\"0.5\" width=\"%d\" height=\"%d\" rx=\"10\" fill=\"#fff\" "
            "stroke=\"#cfd6dd\"/>\n",
            width, height, width, height, width - 1, height - 1);
    open_text(file, 20, 30, "fill=\"" FAINT "\"");
    fprintf(file, "nqueens %s on ", nq_version());
    print_svg_text(file, self->machine.cpu_model);
    fprintf(file, "</text>\n%s</svg>\n", (char *)allocated(panels));
    free(panels);
}
