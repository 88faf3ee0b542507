/* The picture has its own background, so it suits light and dark pages. */
#include "plot/plot.h"

#include <stdlib.h>
#include <strings.h>

#include "output/messages.h"
#include "output/svg.h"
#include "reports/causes.h"

enum { MARGIN = 24, LINE_PITCH = 18, COLUMNS = 2, MOST_NOTES = 12 };

#define NOTE_STYLE "fill=\"" FAINT "\""
#define WARNING_STYLE "fill=\"#a63d00\""

/* Filled from the top down. */
typedef struct page {
    FILE *file;
    int width;
    int y;                  /* the top of what comes next */
    int column, row_height; /* among the charts */
} page;

bool parse_plot_path(const char *flag, const char *text, const char **path)
{
    const char *slash = strrchr(text, '/'), *dot = strrchr(slash ? slash : text, '.');
    if (dot && strcasecmp(dot, ".svg") != 0)
        return FAIL(false,
                    "%s writes only SVG, not '%s'; rsvg-convert can turn that into PNG or PDF",
                    flag, dot);
    *path = text;
    return true;
}

/* Wraps at spaces. */
static void write_note(page *self, const char *style, const char *text)
{
    size_t most = (self->width - 2 * MARGIN) / CHARACTER_WIDTH + 4;
    for (const char *rest = text; *rest; rest += strspn(rest, " ")) {
        size_t length = strlen(rest);
        for (size_t end = 1; strlen(rest) > most && end <= most; end++)
            length = rest[end] == ' ' ? end : length;
        self->y += LINE_PITCH;
        draw_text(self->file, MARGIN, self->y, style, text_of("%.*s", (int)length, rest));
        rest += length;
    }
}

static const char *describe_run(const bench_run *run)
{
    const bench_row *row = run->rows;
    return with_item(text_of("nqueens%s%s%s%s", *row->version ? " " : "", row->version,
                             *row->cpu ? " on " : "", row->cpu),
                     row->label);
}

static void write_heading(page *self, const run_list *list)
{
    const bench_run *last = &list->runs[list->count - 1];
    if (!last->row_count)
        return;
    if (list->count == 1) {
        write_note(self, NOTE_STYLE, describe_run(last));
    } else if (is_history(list)) {
        write_note(self, NOTE_STYLE,
                   text_of("%d runs; the last: %s", list->count, describe_run(last)));
    } else {
        for (int i = 0; i < list->count; i++) {
            const bench_run *run = &list->runs[i];
            const char *line = text_of("#%d %s", i + 1, clipped(file_name(run), 40));
            line = with_item(line, run->rows->host);
            line = with_item(line, short_date(run));
            line = with_item(line, describe_run(run));
            write_note(self, NOTE_STYLE, line);
        }
    }
    self->y += LINE_PITCH / 2;
}

static void write_causes(page *self, const run_list *list)
{
    if (list->has_cpu_times || is_history(list))
        return;
    FOR_EACH_ROW (run, row, list) {
        const char *whose = list->count > 1 ? text_of("#%d: ", run_number(list, run)) : "";
        const char *sentence = explain_losses(run, row);
        if (*sentence)
            write_note(self, "", text_of("%s%s", whose, sentence));
    }
}

/* The newest first, since a long history has room for only a few. */
static void write_warnings(page *self, const run_list *list)
{
    int count = 0;
    for (int i = list->count - 1; i >= 0; i--) {
        json_t *warnings = list->runs[i].warnings;
        const char *whose = list->count > 1 ? text_of(" for #%d", i + 1) : "";
        for (size_t k = 0; k < json_array_size(warnings); k++)
            if (count++ < MOST_NOTES)
                write_note(self, WARNING_STYLE,
                           text_of("Warning%s: %s", whose,
                                   json_string_value(json_array_get(warnings, k))));
    }
    if (count > MOST_NOTES)
        write_note(self, WARNING_STYLE, text_of("And %d more.", count - MOST_NOTES));
}

static void end_row(page *self)
{
    self->y += self->row_height;
    self->column = self->row_height = 0;
}

static void place_chart(chart *filled, void *context)
{
    page *self = context;
    if (self->column == COLUMNS)
        end_row(self);
    fprintf(self->file, "<g transform=\"translate(%d %d)\">\n", self->column * CHART_WIDTH,
            self->y);
    int height = chart_draw(filled, self->file);
    fputs("</g>\n", self->file);
    self->row_height = height > self->row_height ? height : self->row_height;
    if (++self->column * CHART_WIDTH > self->width)
        self->width = self->column * CHART_WIDTH;
}

static void draw_page(page *self, const run_list *list)
{
    self->y = LINE_PITCH / 2;
    write_heading(self, list);
    make_charts(list, place_chart, self);
    end_row(self);
    self->y -= LINE_PITCH / 2;
    write_causes(self, list);
    write_note(self, NOTE_STYLE,
               text_of("Medians%s. An error bar is one standard deviation either way.",
                       list->has_cpu_times ? " of CPU time" : ""));
    write_warnings(self, list);
    self->y += LINE_PITCH;
}

/* The picture's size comes first in the file and decides where notes wrap, but only drawing tells
 * it. So drafts come first: one finds the width, and the next the height. */
static page measure_page(const run_list *list)
{
    page draft = {.width = CHART_WIDTH};
    char *text;
    size_t bytes;
    draft.file = allocated(open_memstream(&text, &bytes));
    draw_page(&draft, list);
    draw_page(&draft, list);
    fclose(draft.file);
    free(text);
    return draft;
}

void plot_begin(FILE *file)
{
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", file);
}

bool plot_end(FILE *file, const run_list *list)
{
    page self = measure_page(list);
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" role=\"img\" font-family=\"sans-serif\" font-size=\"12\" "
            "fill=\"" INK "\">\n<title>nqueens benchmark</title>\n"
            "<rect x=\"0.5\" y=\"0.5\" width=\"%d\" height=\"%d\" rx=\"10\" fill=\"#fff\" "
            "stroke=\"#cfd6dd\"/>\n",
            self.width, self.y, self.width, self.y, self.width - 1, self.y - 1);
    self.file = file;
    draw_page(&self, list);
    fputs("</svg>\n", file);
    bool failed = ferror(file);
    return fclose(file) == 0 && !failed;
}
