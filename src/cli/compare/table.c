#include "compare/table.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "output/wording.h"
#include "reports/growth.h"

enum { MAX_COLUMNS = 12 };

typedef struct table_line {
    label cells[MAX_COLUMNS];
} table_line;

/* Starts zeroed. */
typedef struct table {
    int count;
    table_line *lines;
} table;

typedef struct column {
    const char *heading; /* NULL ends a list of columns */
    bool is_number;
} column;

static void add_line(table *self, table_line line)
{
    self->lines = with_one_more(self->lines, self->count, sizeof line);
    self->lines[self->count++] = line;
}

static void print_line(const table_line *line, const column *columns, const int *widths)
{
    int spaces = 0; /* held back, so that no line ends in them */
    for (int i = 0; columns[i].heading; i++) {
        if (!widths[i])
            continue;
        const label *cell = &line->cells[i];
        int room = widths[i] - label_width(cell), before = columns[i].is_number ? room : 0;
        if (*cell->text)
            printf("%*s%s", spaces + before, "", cell->text);
        spaces = 2 + (*cell->text ? room - before : spaces + room);
    }
    putchar('\n');
}

/* Leaves out the columns that are empty, and releases the table. */
static void print_table(table *self, const column *columns)
{
    table_line headings = {0};
    int widths[MAX_COLUMNS] = {0};
    for (int i = 0; columns[i].heading; i++) {
        headings.cells[i] = label_of("%s", columns[i].heading);
        for (int line = 0; line < self->count; line++)
            widths[i] = (int)fmax(widths[i], label_width(&self->lines[line].cells[i]));
        if (widths[i])
            widths[i] = (int)fmax(widths[i], label_width(&headings.cells[i]));
    }
    print_line(&headings, columns, widths);
    for (int line = 0; line < self->count; line++)
        print_line(&self->lines[line], columns, widths);
    free(self->lines);
}

static void print_runs(const comparison *self)
{
    static const column columns[] = {
        {"run", true},  {"file", false},  {"date", false},     {"host", false},
        {"cpu", false}, {"build", false}, {"settings", false}, {0}};
    const run_list *list = self->list;
    unsigned differing = 0;
    FOR_EACH_ROW(run, row, list)
    differing |= differing_settings(list->runs->rows, row) & ~self->key_settings;

    table runs = {0};
    for (int i = 0; i < list->count; i++) {
        const timed_run *run = &list->runs[i];
        label build = run->version;
        label_add(&build, run->compiler);
        add_line(&runs, (table_line){{label_of("%d", i + 1), run->file, short_date(run), run->host,
                                      run->cpu, build, describe_settings(run->rows, differing)}});
    }
    print_table(&runs, columns);
}

static table_line line_of(const row_group *group, const group_member *member)
{
    const timed_row *row = member->row;
    speed_ratio ratio = member->ratio;
    const label none = {0};
    return (table_line){{
        member == group->members ? group->title : none,
        label_of("%d", member->run + 1),
        group->all_threads ? label_of("%d", row->threads) : none,
        label_of_seconds(row->seconds),
        isnan(row->spread) ? none : label_of("%.1f%%", 100 * row->spread),
        is_score(row) ? label_of("%s %s", label_of_figure(row->score).text, row->score_unit) : none,
        isnan(row->q28_seconds) ? none : label_of("%s", format_duration(row->q28_seconds).text),
        group->count > 1 ? label_of("%.3f", ratio.value) : none,
        isnan(ratio.low) ? none
                         : label_of("%.3f to %s", ratio.low,
                                    label_of(ratio.high < 1000 ? "%.3f" : "%.1e", ratio.high).text),
        label_of("%s", verdict_on(ratio)),
    }};
}

void print_comparison(const comparison *self)
{
    static const column columns[] = {{"row", false},
                                     {"run", true},
                                     {"threads", true},
                                     {"median", true},
                                     {"spread", true},
                                     {"score", true},
                                     {"projected Q(28)", true},
                                     {"speed", true},
                                     {"interval", false},
                                     {"verdict", false},
                                     {0}};
    print_runs(self);
    putchar('\n');
    table rows = {0};
    bool has_ratios = false;
    for (const row_group *group = self->groups; group < self->groups + self->count; group++) {
        has_ratios |= group->count > 1;
        for (int i = 0; i < group->count; i++)
            add_line(&rows, line_of(group, &group->members[i]));
    }
    print_table(&rows, columns);
    if (has_ratios)
        printf("\nSpeed is against the first run with that row. A run's intervals hold together at "
               "%d%%.\n",
               CONFIDENCE_PERCENT);
    else if (self->list->count > 1)
        puts("\nNo two runs have a row in common.");
}
