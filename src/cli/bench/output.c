#include "bench/output.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/plot.h"
#include "bench/table.h"
#include "output/messages.h"

static record_format format_of_path(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (int format = 0; dot && record_format_name(format); format++)
        if (strcasecmp(dot + 1, record_format_name(format)) == 0)
            return format;
    return FORMAT_TEXT;
}

static exit_status cannot_write(const char *path)
{
    return FAIL(STATUS_FAILED, "cannot write %s: %s", path, strerror(errno));
}

/* Devices and pipes have no contents to drop. */
static bool empty_file(FILE *file)
{
    return ftruncate(fileno(file), 0) == 0 || errno == EINVAL;
}

static bool share_a_file(FILE *first, FILE *second)
{
    struct stat a, b;
    return fstat(fileno(first), &a) == 0 && fstat(fileno(second), &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/* Neither file loses its contents until both are open. */
static exit_status open_files(study_output *out)
{
    if (out->path && !freopen(out->path, "a", stdout))
        return cannot_write(out->path);
    if (out->plot_path) {
        out->plot = fopen(out->plot_path, "a");
        if (!out->plot)
            return cannot_write(out->plot_path);
        if (share_a_file(out->plot, stdout))
            return FAIL(STATUS_USAGE, "the plot and the report cannot share %s", out->plot_path);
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
        out->report.format = format_of_path(out->path);
    exit_status status = open_files(out);
    if (status != STATUS_DONE)
        return status;
    if (out->report.format == FORMAT_TEXT)
        table_begin(self);
    else
        report_begin(&out->report, self);
    return flush_output();
}

exit_status output_row(study_output *out, const study *self, const study_row *row)
{
    if (out->report.format == FORMAT_TEXT)
        table_row(self, row);
    else
        report_row(&out->report, self, row);
    return flush_output();
}

exit_status output_burn_in_row(study_output *out, const study *self, combination asked,
                               const nq_result *result)
{
    if (out->report.format == FORMAT_TEXT)
        table_burn_in_row(self, asked, result);
    else
        report_burn_in_row(&out->report, asked, result);
    return flush_output();
}

exit_status output_end(study_output *out, const study *self, bool complete, json_t *warnings)
{
    exit_status status = STATUS_DONE;
    if (out->plot) {
        plot_study(out->plot, self);
        bool failed = ferror(out->plot);
        if (fclose(out->plot) != 0 || failed)
            status = cannot_write(out->plot_path);
    }
    if (out->report.format != FORMAT_TEXT)
        report_end(&out->report, complete, warnings);
    else if (complete)
        table_end(self);
    return flush_output() == STATUS_DONE ? status : STATUS_FAILED;
}
