#include "bench/output_options.h"
#include "bench/run.h"
#include "bench/sweep_options.h"
#include "commands/commands.h"
#include "options/compute.h"
#include "options/parser.h"
#include "output/messages.h"

static exit_status run_bench(int argc, char **argv)
{
    study self = {.machine = NQ_MACHINE_INIT};
    study_output out = {0};
    const option_group groups[] = {
        {sweep_options, &self.sweep},
        {output_options, &out},
        {compute_options, &self.compute},
        {0},
    };
    parse_arguments(&bench_command, argc, argv, groups);

    nq_error error;
    exit_status status = explain_outcome(nq_describe_machine(&self.machine, &error), &error);
    if (status != STATUS_DONE)
        return status;
    if (!sweep_resolve(&self.sweep, &self.machine))
        return STATUS_USAGE;
    study_begin(&self);
    status = run_study(&self, &out);
    study_release(&self);
    return status;
}

const command bench_command = {
    .name = "bench",
    .operands = "",
    .summary = "score this machine, study its scaling, or burn it in",
    .description = "Scores this machine in search nodes per second, on a fixed workload, with one\n"
                   "thread and with all. With --size or --engine it times whole counts instead.\n"
                   "Each combination of the lists is a row, and every run's answer is verified.\n"
                   "Scores compare only under the same workload signature, and measure the\n"
                   "machine only under the same version and compiler.\n",
    .examples = "  nqueens bench\n"
                "  nqueens bench --size 16..19 --threads sweep --plot scaling.svg\n"
                "  nqueens bench --size 18 --runtime pthreads,openmp -o runtimes.json\n"
                "  nqueens bench --duration 15m\n",
    .run = run_bench,
};
