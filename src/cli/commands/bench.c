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
    if (status == STATUS_DONE)
        status = load_cpu_orders(&self.cpus, self.machine.cpus);
    if (status == STATUS_DONE && !sweep_resolve(&self.sweep, &self.machine, &self.cpus))
        status = STATUS_USAGE;
    if (status == STATUS_DONE) {
        study_begin(&self);
        status = run_study(&self, &out);
        study_release(&self);
    }
    output_release(&out);
    release_cpu_orders(&self.cpus);
    return status;
}

const command bench_command = {
    .name = "bench",
    .operands = "",
    .summary = "score this machine, study its scaling, or burn it in",
    .description =
        "Scores this machine on a fixed workload. 'subtrees' is a search within the\n"
        "caches, timed on one thread and on all. 'tables' is a piece of the count of\n"
        "N = 28, with its memory, and projects that count's time. With --size or\n"
        "--engine it times whole counts instead. Each combination of the lists is a\n"
        "row, and every run's answer is verified. 'nqueens compare' reads the reports.\n",
    .examples = "  nqueens bench --append history.csv\n"
                "  nqueens bench --workload tables -o server.json\n"
                "  nqueens bench --size auto --threads sweep --plot scaling.svg\n"
                "  nqueens bench --duration 15m\n",
    .run = run_bench,
};
