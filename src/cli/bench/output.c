#include "bench/output.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "bench/fields.h"
#include "bench/history.h"
#include "bench/table.h"
#include "output/files.h"
#include "output/messages.h"
#include "plot/plot.h"

static record_format format_of_path(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (int format = 0; dot && record_format_name(format); format++)
        if (strcasecmp(dot + 1, record_format_name(format)) == 0)
            return format;
    return FORMAT_TEXT;
}

/* Devices and pipes have no contents to drop. */
static bool empty_file(FILE *file)
{
    return ftruncate(fileno(file), 0) == 0 || errno == EINVAL;
}

/* No file loses its contents until all are open. */
static exit_status open_files(study_output *out)
{
    if (out->path && !freopen(out->path, "a", stdout))
        return cannot_write(out->path);
    if (out->history_path && is_file_at(stdout, out->history_path))
        return FAIL(STATUS_USAGE, "the history and the report cannot share %s", out->history_path);
    if (out->plot_path) {
        out->plot = fopen(out->plot_path, "a");
        if (!out->plot)
            return cannot_write(out->plot_path);
        if (is_file_at(stdout, out->plot_path))
            return FAIL(STATUS_USAGE, "the plot and the report cannot share %s", out->plot_path);
        if (out->history_path && is_file_at(out->plot, out->history_path))
            return FAIL(STATUS_USAGE, "the plot and the history cannot share %s", out->plot_path);
        plot_begin(out->plot);
        if (!empty_file(out->plot) || fflush(out->plot) != 0)
            return cannot_write(out->plot_path);
    }
    return out->path && !empty_file(stdout) ? cannot_write(out->path) : STATUS_DONE;
}

static exit_status begin_files(study_output *out, const study *self, json_t *columns)
{
    exit_status status =
        out->history_path ? history_prepare(out->history_path, columns) : STATUS_DONE;
    if (status == STATUS_DONE)
        status = open_files(out);
    if (status != STATUS_DONE)
        return status;
    if (out->format == FORMAT_TEXT)
        table_begin(self);
    else if (out->format == FORMAT_JSON)
        report_begin(out->context);
    else
        write_csv_row(stdout, columns, true);
    return flush_output();
}

exit_status output_begin(study_output *out, const study *self)
{
    bool burns_in = self->sweep.kind == SWEEP_BURN_IN;
    if (out->plot_path && burns_in)
        return FAIL(STATUS_USAGE, "--duration times nothing, so it has nothing to --plot");
    if (out->path && !out->format_given)
        out->format = format_of_path(out->path);
    out->context = context_fields(self);
    add_run(&out->plotted, run_of_record(out->context));

    const study_row *blank = self->rows;
    json_t *columns = burns_in
                          ? burn_in_csv_fields(self, blank->asked, blank->results, out->context)
                          : csv_fields(self, blank, out->context);
    exit_status status = begin_files(out, self, columns);
    json_decref(columns);
    return status;
}

/* Releases the record. The history comes first, since a closed pipe would end the program. */
static exit_status finish_row(study_output *out, json_t *record)
{
    exit_status status =
        out->history_path ? history_append(out->history_path, record) : STATUS_DONE;
    if (out->format == FORMAT_CSV)
        write_csv_row(stdout, record, false);
    json_decref(record);
    return flush_output() == STATUS_DONE ? status : STATUS_FAILED;
}

exit_status output_row(study_output *out, const study *self, const study_row *row)
{
    if (out->format == FORMAT_TEXT)
        table_row(self, row);
    if (out->format == FORMAT_JSON)
        report_row(&out->report, self, row);
    json_t *record = csv_fields(self, row, out->context);
    timed_row plotted;
    if (!row_of_record(record, &plotted))
        add_row(out->plotted.runs, &plotted);
    return finish_row(out, record);
}

exit_status output_burn_in_row(study_output *out, const study *self, combination asked,
                               const nq_result *result)
{
    if (out->format == FORMAT_TEXT)
        table_burn_in_row(self, asked, result);
    if (out->format == FORMAT_JSON)
        report_burn_in_row(&out->report, self, asked, result);
    return finish_row(out, burn_in_csv_fields(self, asked, result, out->context));
}

exit_status output_end(study_output *out, const study *self, bool complete, json_t *warnings)
{
    exit_status status = STATUS_DONE;
    add_warnings(out->plotted.runs, warnings, complete);
    if (out->plot && !plot_end(out->plot, &out->plotted))
        status = cannot_write(out->plot_path);
    if (out->format == FORMAT_JSON)
        report_end(complete, warnings);
    if (out->format == FORMAT_TEXT && complete)
        table_end(self);
    return flush_output() == STATUS_DONE ? status : STATUS_FAILED;
}

void output_release(study_output *out)
{
    json_decref(out->context);
    release_runs(&out->plotted);
}
