/* The count command over MPI. Rank 0 alone reads the arguments and prints. It sends the others its
 * options before each size, and a single byte when it ends. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands/count.h"
#include "link.h"
#include "output/messages.h"
#include "process/signals.h"
#include "process/startup.h"

static const command mpi_command = {
    .name = "nqueens-mpi",
    .is_program = true,
    .operands = "[N|FIRST..LAST]",
    .description =
        "Counts as 'nqueens count' does, over the ranks that mpirun or srun starts. Start\n"
        "one rank on each machine, unbound: every rank uses all its threads. Only rank 0\n"
        "uses the checkpoint, and any number of ranks can resume it.\n",
    .examples = "  mpirun --map-by ppr:1:node --bind-to none nqueens-mpi 22 --checkpoint q22.db\n",
    .max_operands = 1,
};

static count_cluster cluster;
static int local_rank, local_ranks; /* on this machine */

static void find_neighbours(void)
{
    MPI_Comm local;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &local);
    MPI_Comm_rank(local, &local_rank);
    MPI_Comm_size(local, &local_ranks);
    MPI_Comm_free(&local);
}

/* A rank on each core, with one thread, wastes nothing and gets no warning. */
static void warn_if_bound(int threads)
{
    static bool checked;
    nq_machine machine = NQ_MACHINE_INIT;
    if (checked || local_rank != 0 || nq_describe_machine(&machine, NULL) != NQ_OK)
        return;
    checked = true;
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    bool crowded = (threads ? threads : machine.default_threads) > machine.cpus;
    bool leaves_cpus_idle = !threads && (long)local_ranks * machine.cpus < online;
    if (machine.cores == 1 && machine.cpus < online && (crowded || leaves_cpus_idle))
        note("warning: rank %d is bound to one core; use mpirun --bind-to none, or srun "
             "--cpus-per-task",
             cluster.link.rank);
}

static void tell_all(const nq_cluster *link, const void *message, size_t size)
{
    for (int rank = 1; rank < link->ranks; rank++)
        link->send(rank, message, size, link->context);
}

static void start_workers(const nq_cluster *link, const nq_options *options)
{
    warn_if_bound(options->threads);
    tell_all(link, options, sizeof *options);
}

/* Runs at exit, since bad arguments and --help end the program from within the parser. */
static void finish(void)
{
    if (cluster.link.rank == 0)
        tell_all(&cluster.link, "", 1);
    MPI_Finalize();
}

/* Rank 0 reports a failure here, and ends with its status. */
static exit_status run_worker(const nq_cancel *cancel)
{
    size_t size;
    nq_options *given;
    while ((given = await_message(&cluster.link, &size)) && size == sizeof *given) {
        nq_options options = NQ_OPTIONS_INIT;
        options.threads = given->threads;
        options.runtime = given->runtime;
        options.pin = given->pin;
        options.kernel = given->kernel;
        options.cancel = cancel;
        free(given);
        warn_if_bound(options.threads);
        nq_serve(&cluster.link, &options, NULL);
    }
    free(given);
    return STATUS_DONE;
}

static exit_status run_coordinator(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--version") == 0) {
        printf("nqueens-mpi %s\n", nq_version());
        return flush_output();
    }
    bool names_command = argc > 1 && strcmp(argv[1], "count") == 0;
    return run_count_as(&mpi_command, argc - names_command, argv + names_command, &cluster);
}

int main(int argc, char **argv)
{
    occupy_closed_descriptors(); /* before MPI opens its own */
    int threading;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    find_neighbours();
    const nq_cancel *cancel = cancel_on_signals();
    cluster = (count_cluster){open_link(cancel), start_workers};
    atexit(finish);
    if (threading < MPI_THREAD_FUNNELED)
        return FAIL(STATUS_FAILED, "this MPI library does not allow threads");

    exit_status status = cluster.link.rank == 0 ? run_coordinator(argc, argv) : run_worker(cancel);
    end_by_caught_signal(); /* without MPI_Finalize, which would wait for dead ranks */
    return status;
}
