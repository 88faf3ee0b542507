#include "bench/output_options.h"

#include <string.h>

#include "bench/output.h"
#include "options/values.h"

static bool set_format(void *settings, const char *flag, const char *text)
{
    study_output *out = settings;
    out->format_given = true;
    return parse_choice(flag, text, record_format_name, &out->report.format);
}

static bool set_path(void *settings, const char *flag UNUSED, const char *text)
{
    ((study_output *)settings)->path = strcmp(text, "-") == 0 ? NULL : text;
    return true;
}

static bool set_plot_path(void *settings, const char *flag UNUSED, const char *text)
{
    ((study_output *)settings)->plot_path = text;
    return true;
}

const cli_option output_options[] = {
    {"format", 0, "NAME", "text (default), json or csv", set_format},
    {"output", 'o', "FILE", "write here; .json or .csv sets the default format", set_path},
    {"plot", 0, "FILE.svg", "draw speed-up against threads, and time against N", set_plot_path},
    {0},
};
