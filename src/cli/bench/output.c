#include "bench/output.h"

#include <strings.h>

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

/* No file loses its contents until all are open. */
static exit_status open_files(study_output *out)
{
    exit_status status = out->path ? open_output(out->path, "a", &(FILE *){stdout}) : STATUS_DONE;
    if (status == STATUS_DONE && out->plot_path)
        status = open_output(out->plot_path, "a", &out->plot);
    if (status != STATUS_DONE)
        return status;
    if (out->history_path && is_file_at(stdout, out->history_path))
        return FAIL(STATUS_USAGE, "the history and the report cannot share %s", out->history_path);
    if (out->plot) {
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

exit_status output_begin(study_output *out, const study *self)
{
    if (out->plot_path && self->sweep.kind == SWEEP_BURN_IN)
        return FAIL(STATUS_USAGE, "--duration times nothing, so it has nothing to --plot");
    if (out->path && !out->format_given)
        out->format = format_of_path(out->path);
    json_t *columns = row_record(&self->common, csv_place(&self->sweep));
    exit_status status =
        out->history_path ? extend_history(out->history_path, columns, false) : STATUS_DONE;
    if (status == STATUS_DONE)
        status = open_files(out);
    if (status == STATUS_DONE && out->format == FORMAT_CSV)
        write_csv_row(stdout, columns, true);
    json_decref(columns);
    if (status != STATUS_DONE)
        return status;
    if (out->format == FORMAT_TEXT)
        table_begin(self);
    if (out->format == FORMAT_JSON)
        report_begin(self);
    bench_run *run = add_run(&out->finished, "", 0);
    run->fast_cores = self->machine.fast_cores;
    run->cores = self->machine.cores;
    run->cpus = self->machine.cpus;
    return flush_output();
}

/* The history comes first, since a closed pipe would end the program. */
exit_status output_row(study_output *out, const study *self, const study_row *row)
{
    json_t *record = row_record(&row->summary, csv_place(&self->sweep));
    exit_status status =
        out->history_path ? extend_history(out->history_path, record, true) : STATUS_DONE;
    if (out->format == FORMAT_TEXT)
        table_row(self, row);
    else if (out->format == FORMAT_JSON)
        report_row(row, out->rows_written++);
    else
        write_csv_row(stdout, record, false);
    json_decref(record);
    add_row(out->finished.runs, &row->summary);
    return flush_output() == STATUS_DONE ? status : STATUS_FAILED;
}

exit_status output_end(study_output *out, const study *self, bool complete)
{
    exit_status status = STATUS_DONE;
    add_warnings(out->finished.runs, self->warnings, complete);
    if (out->plot && !plot_end(out->plot, &out->finished))
        status = cannot_write(out->plot_path);
    if (out->format == FORMAT_JSON)
        report_end(self, complete);
    if (out->format == FORMAT_TEXT && complete)
        table_end(self, out->finished.runs);
    return flush_output() == STATUS_DONE ? status : STATUS_FAILED;
}
