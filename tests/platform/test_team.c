/* Topology, pinning and stacks. */
#include <pthread.h>
#include <stdlib.h>

#include "platform/cpus.h"
#include "platform/system.h"
#include "platform/team.h"
#include "support/testing.h"

static nq_topology *load_topology(void)
{
    nq_topology *topology;
    assert_int_equal(nq_topology_load(&topology, NULL), NQ_OK);
    return topology;
}

static nq_topology *load_fake(const char *variable, const char *value)
{
    setenv(variable, value, 1);
    nq_topology *topology = load_topology();
    unsetenv(variable);
    return topology;
}

static void assert_order(const nq_topology *topology, const int *ids, int count)
{
    assert_int_equal(topology->cpu_count, count);
    for (int i = 0; i < count; i++)
        assert_int_equal(topology->cpus[i].id, ids[i]);
}

static void cores_come_before_siblings(UNUSED_STATE)
{
    nq_topology *topology =
        load_fake("HWLOC_SYNTHETIC", "pack:2 l2:2(size=2097152) l1d:1(size=49152) core:1 pu:2");
    assert_order(topology, (int[]){0, 2, 4, 6, 1, 3, 5, 7}, 8);
    assert_int_equal(topology->packages, 2);
    assert_int_equal(topology->fast_cores, 4);
    assert_int_equal(topology->level1_bytes, 49152);
    assert_int_equal(nq_topology_caches(topology).level2_bytes, 2097152);
    assert_false(nq_topology_pin(topology, 0, NQ_PIN_THREADS));
    free(topology);
}

/* Two slow cores of one thread each, then two fast cores of two. */
static void fast_cores_come_first(UNUSED_STATE)
{
    nq_topology *topology = load_fake("HWLOC_XMLFILE", "hybrid.xml");
    assert_order(topology, (int[]){4, 6, 0, 2, 5, 7}, 6);
    assert_int_equal(topology->cores, 4);
    assert_int_equal(topology->fast_cores, 2);
    free(topology);
}

static void spread_workers_go_round_packages_and_then_nodes(UNUSED_STATE)
{
    nq_topology *topology = load_fake("HWLOC_SYNTHETIC", "pack:2 numa:2 core:2 pu:2");
    assert_int_equal(topology->numa_nodes, 4);
    assert_order(topology, (int[]){0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15}, 16);
    const int spread[] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15, 0};
    for (size_t worker = 0; worker < COUNT_OF(spread); worker++) {
        const nq_cpu *cpu = nq_topology_cpu_of(topology, worker, NQ_PIN_SPREAD);
        assert_int_equal(cpu->id, spread[worker]);
        assert_int_equal(cpu->numa_node, cpu->id / 4);
        assert_int_equal(cpu->package, cpu->id / 8);
    }
    free(topology);
}

static void places_are_described_only_for_pinned_workers(UNUSED_STATE)
{
    nq_place places[7];
    assert_int_equal(nq_describe_places(NQ_PIN_NONE, places, 7, NULL), NQ_ERROR_ARGUMENT);
    assert_int_equal(nq_describe_places(NQ_PIN_SPREAD, NULL, 7, NULL), NQ_ERROR_ARGUMENT);
    setenv("HWLOC_XMLFILE", "hybrid.xml", 1);
    assert_int_equal(nq_describe_places(NQ_PIN_SPREAD, places, 7, NULL), NQ_OK);
    unsetenv("HWLOC_XMLFILE");
    const int cpus[] = {4, 6, 0, 2, 5, 7, 4};
    for (int i = 0; i < 7; i++) {
        assert_int_equal(places[i].cpu, cpus[i]);
        assert_int_equal(places[i].is_slow, cpus[i] < 4);
        assert_int_equal(places[i].is_sibling, cpus[i] % 2);
    }
}

enum { UNBOUND = -1 };

static void note_place(void *context, int worker)
{
    int *places = context;
    hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
    bool bound = nq_system_get_affinity(cpus) && hwloc_bitmap_weight(cpus) == 1;
    places[worker] = bound ? hwloc_bitmap_first(cpus) : UNBOUND;
    hwloc_bitmap_free(cpus);
}

static void assert_pinning(nq_team_spec spec, bool pinned)
{
    int places[NQ_MAX_THREADS];
    nq_team *team;
    assert_int_equal(nq_team_start(&spec, note_place, places, &team, NULL), NQ_OK);
    nq_team_report report = nq_team_finish(team);
    assert_int_equal(report.threads, spec.threads);
    assert_int_equal(report.pinned, pinned);
    for (int i = 0; i < spec.threads; i++)
        assert_int_equal(places[i],
                         pinned ? nq_topology_cpu_of(spec.topology, i, spec.pin)->id : UNBOUND);

    int own_place;
    note_place(&own_place, 0);
    assert_int_equal(own_place, UNBOUND);
}

static void workers_are_pinned_as_asked_and_the_caller_never(UNUSED_STATE)
{
    nq_topology *topology = load_topology();
    int cpus = topology->cpu_count;
    for (int runtime = 0; cpus > 1 && nq_runtime_usable(runtime); runtime++) {
        assert_pinning((nq_team_spec){cpus, runtime, NQ_PIN_AUTO, topology}, true);
        assert_pinning((nq_team_spec){cpus - 1, runtime, NQ_PIN_AUTO, topology}, false);
        assert_pinning((nq_team_spec){cpus + 1, runtime, NQ_PIN_THREADS, topology}, true);
        assert_pinning((nq_team_spec){cpus - 1, runtime, NQ_PIN_SPREAD, topology}, true);
        assert_pinning((nq_team_spec){cpus, runtime, NQ_PIN_NONE, topology}, false);
    }
    free(topology);
    if (cpus == 1)
        skip();
}

static void note_stack(void *context, int worker)
{
    ((size_t *)context)[worker] = nq_system_stack_bytes();
}

/* Meson runs this program with a small OMP_STACKSIZE. */
static void every_worker_has_a_large_stack(UNUSED_STATE)
{
    pthread_attr_t small;
    pthread_attr_init(&small);
    assert_int_equal(pthread_attr_setstacksize(&small, 256 << 10), 0);
    assert_int_equal(pthread_setattr_default_np(&small), 0); /* as `ulimit -s 256` would */
    pthread_attr_destroy(&small);

    for (int runtime = 0; nq_runtime_usable(runtime); runtime++) {
        size_t stacks[3] = {0};
        nq_team_spec spec = {.threads = COUNT_OF(stacks), .runtime = runtime};
        nq_team *team;
        assert_int_equal(nq_team_start(&spec, note_stack, stacks, &team, NULL), NQ_OK);
        assert_int_equal(nq_team_finish(team).threads, COUNT_OF(stacks));
        for (size_t i = 0; i < COUNT_OF(stacks); i++)
            assert_true(stacks[i] >= 1 << 20);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cores_come_before_siblings),
        cmocka_unit_test(fast_cores_come_first),
        cmocka_unit_test(spread_workers_go_round_packages_and_then_nodes),
        cmocka_unit_test(places_are_described_only_for_pinned_workers),
        cmocka_unit_test(workers_are_pinned_as_asked_and_the_caller_never),
        cmocka_unit_test(every_worker_has_a_large_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
