#include "options/tables.h"

#include "options/values.h"
#include "process/computing.h"

static nq_options *options_in(void *settings)
{
    return &((compute_settings *)settings)->options;
}

static bool set_threads(void *settings, const char *flag, const char *text)
{
    return parse_int(flag, text, 1, NQ_MAX_THREADS, &options_in(settings)->threads);
}

static bool set_runtime(void *settings, const char *flag, const char *text)
{
    return parse_choice(flag, text, nq_runtime_name, &options_in(settings)->runtime);
}

static bool set_pin(void *settings, const char *flag, const char *text)
{
    return parse_choice(flag, text, nq_pin_name, &options_in(settings)->pin);
}

static bool set_kernel(void *settings, const char *flag, const char *text)
{
    return parse_choice(flag, text, nq_kernel_name, &options_in(settings)->kernel);
}

static bool show_progress(void *settings, const char *flag UNUSED, const char *text UNUSED)
{
    ((compute_settings *)settings)->progress.mode = PROGRESS_ALWAYS;
    return true;
}

static bool hide_progress(void *settings, const char *flag UNUSED, const char *text UNUSED)
{
    ((compute_settings *)settings)->progress.mode = PROGRESS_NEVER;
    return true;
}

const cli_option compute_options[] = {
    {"threads", 't', "T", "worker threads ('nqueens info' shows the default)", set_threads},
    {"runtime", 0, "NAME", "pthreads (default) or openmp", set_runtime, nq_runtime_name},
    {"pin", 0, "MODE", "auto (default), cores, threads, none or spread", set_pin, nq_pin_name},
    {"kernel", 0, "NAME", "auto (default), portable, avx2, avx512bw, avx512 or neon", set_kernel,
     nq_kernel_name},
    {"progress", 0, NULL, "show progress, even off a terminal", show_progress},
    {"no-progress", 0, NULL, "show no progress", hide_progress},
    {0},
};
