#include "commands/commands.h"
#include "options/format.h"
#include "options/parser.h"
#include "output/machine.h"
#include "output/messages.h"

static exit_status run_info(int argc, char **argv)
{
    record_writer writer = {0};
    parse_arguments(&info_command, argc, argv, (option_group[]){{json_options, &writer}, {0}});

    nq_machine machine = NQ_MACHINE_INIT;
    nq_error error;
    exit_status status = explain_outcome(nq_describe_machine(&machine, &error), &error);
    if (status != STATUS_DONE)
        return status;
    if (writer.format == FORMAT_JSON)
        return write_record(&writer, machine_record(&machine));
    print_machine(&machine);
    return STATUS_DONE;
}

const command info_command = {
    .name = "info",
    .operands = "",
    .summary = "describe this machine and this build",
    .description = "Shows the CPUs that this process may use, the kernels that they can run, the\n"
                   "default number of threads and its reason, and how nqueens was built.\n",
    .examples = "  nqueens info --format json\n",
    .run = run_info,
};
