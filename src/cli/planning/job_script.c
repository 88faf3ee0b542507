#include "planning/job_script.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "output/wording.h"

job_name name_job(const nq_request *request)
{
    job_name name;
    bool all = request->kind == NQ_KIND_ALL;
    snprintf(name.text, sizeof name.text, "q%d%s%s", request->size, all ? "" : "-",
             all ? "" : nq_kind_name(request->kind));
    return name;
}

void print_projection(const forecast *found)
{
    const nq_plan_result *plan = &found->plan;
    if (isfinite(plan->seconds.value))
        printf("# Projected: %s on %d node%s of %d thread%s, and %s of CPU time.\n",
               format_duration(plan->seconds.value).text, plan->nodes, plural(plan->nodes),
               plan->threads, plural(plan->threads),
               format_duration(found->estimate.core_seconds).text);
}

static void print_squares(const char *flag, const uint32_t *rows, int size, const char *row_break)
{
    for (int row = 0; row < size; row++) {
        if (rows[row])
            fputs(row_break, stdout);
        for (int column = 0; column < size; column++)
            if (rows[row] >> column & 1)
                printf(" %s %d,%d", flag, row + 1, column + 1);
    }
}

/* The definition is always named, since shards of different ones cannot be merged. */
void print_job_arguments(const job_script *script, const char *row_break)
{
    const nq_request *request = script->request;
    const nq_options *options = script->options;
    printf(" %d", request->size);
    if (request->kind != NQ_KIND_ALL)
        printf(" --%s", nq_kind_name(request->kind));
    printf(" --definition %s", script->found->estimate.definition);
    if (request->has_white_rows)
        printf(" --white-rows %" PRIx64, request->white_rows);
    if (options->kernel != NQ_KERNEL_AUTO)
        printf(" --kernel %s", nq_kernel_name(options->kernel));
    if (options->runtime != NQ_RUNTIME_PTHREADS)
        printf(" --runtime %s", nq_runtime_name(options->runtime));
    if (options->pin != NQ_PIN_AUTO)
        printf(" --pin %s", nq_pin_name(options->pin));
    print_squares("--queen", request->queens, request->size, row_break);
    print_squares("--block", request->blocked, request->size, row_break);
}
