/* The benchmarks. Every iteration's answer is held against the published count. */
#include <stdio.h>
#include <string.h>

#include "board/published.h"
#include "shim.h"

/* Every engine and the baseline run COMMON_SIZE, so that they can be compared. */
enum { LIST_SIZE = 14, COMMON_SIZE = 15, JOIN_SIZE = 17 };

static const char *verdict(nq_status status, nq_check check)
{
    if (status != NQ_OK)
        return nq_status_message(status);
    return check == NQ_CHECK_MATCH ? NULL : "the count differs from the published value";
}

/* The baseline: recursion over three bit masks, with no symmetry, vectors or threads. */
static uint64_t textbook_count(uint32_t all, uint32_t columns, uint32_t left, uint32_t right)
{
    if (columns == all)
        return 1;
    uint64_t count = 0;
    for (uint32_t open = all & ~(columns | left | right); open; open &= open - 1) {
        uint32_t queen = open & -open;
        count += textbook_count(all, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    return count;
}

static const char *run_textbook(const bench_case *job)
{
    int size = job->request.size;
    return verdict(
        NQ_OK, nq_published_check(size, NQ_KIND_ALL, textbook_count(first_bits(size), 0, 0, 0)));
}

static const char *run_count(const bench_case *job)
{
    nq_result result = NQ_RESULT_INIT;
    nq_status status = nq_count(&job->request, &job->options, &result, NULL);
    return verdict(status, result.check);
}

typedef struct listing {
    uint64_t boards_in_order;
    uint8_t previous[NQ_MAX_SIZE];
} listing;

static bool take_board(const uint8_t *columns, int size, void *context)
{
    listing *seen = context;
    if (memcmp(columns, seen->previous, size) <= 0)
        return false;
    memcpy(seen->previous, columns, size);
    seen->boards_in_order++;
    return true;
}

static const char *run_list(const bench_case *job)
{
    listing seen = {0};
    nq_status status = nq_list(&job->request, &job->options, take_board, &seen, NULL);
    return verdict(status,
                   nq_published_check(job->request.size, NQ_KIND_ALL, seen.boards_in_order));
}

static void add(const char *group, bench_function *function, int size, nq_engine engine,
                nq_options options)
{
    bench_case job = {{.struct_size = sizeof(nq_request), .size = size, .engine = engine}, options};
    job.options.struct_size = sizeof options;
    char name[128];
    snprintf(name, sizeof name, "%s/n:%d/%s/%s/threads:%d", group, size,
             nq_kernel_name(options.kernel), nq_runtime_name(options.runtime), options.threads);
    bench_register(name, function, &job);
}

static void add_workloads(nq_options options)
{
    add("search", run_count, COMMON_SIZE, NQ_ENGINE_SEARCH, options);
    add("join", run_count, COMMON_SIZE, NQ_ENGINE_JOIN, options);
    add("join", run_count, JOIN_SIZE, NQ_ENGINE_JOIN, options);
    add("join", run_count, JOIN_SIZE + 1, NQ_ENGINE_JOIN, options);
    add("list", run_list, LIST_SIZE, NQ_ENGINE_AUTO, options);
}

/* Powers of two, and then every CPU. */
static void add_thread_counts(nq_runtime runtime, const nq_machine *machine)
{
    for (int threads = 1; threads < machine->default_threads;) {
        threads = 2 * threads < machine->default_threads ? 2 * threads : machine->default_threads;
        add_workloads((nq_options){
            .threads = threads, .runtime = runtime, .kernel = machine->default_kernel});
    }
}

int main(int argc, char **argv)
{
    nq_machine machine = NQ_MACHINE_INIT;
    nq_error error;
    if (nq_describe_machine(&machine, &error) != NQ_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    char name[32];
    snprintf(name, sizeof name, "textbook/n:%d", COMMON_SIZE);
    bench_register(name, run_textbook, &(bench_case){.request.size = COMMON_SIZE});
    for (nq_kernel kernel = NQ_KERNEL_PORTABLE; nq_kernel_name(kernel); kernel++)
        if (nq_kernel_usable(kernel))
            add_workloads((nq_options){.threads = 1, .kernel = kernel});
    for (nq_runtime runtime = 0; nq_runtime_name(runtime); runtime++)
        if (nq_runtime_usable(runtime))
            add_thread_counts(runtime, &machine);
    return bench_run_all(argc, argv);
}
