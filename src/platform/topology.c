#include "platform/topology.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "platform/cpus.h"
#include "platform/system.h"

/* hwloc's x86 component would move the calling thread to every CPU in turn, even outside its
 * affinity mask. The flag that forbids this came in hwloc 2.5. */
static int keep_binding(hwloc_topology_t machine)
{
#if HWLOC_API_VERSION >= 0x00020500
    return hwloc_topology_set_flags(machine, HWLOC_TOPOLOGY_FLAG_DONT_CHANGE_BINDING);
#else
    /* This fails only where hwloc has no such component. */
    hwloc_topology_set_components(machine, HWLOC_TOPOLOGY_COMPONENTS_FLAG_BLACKLIST, "x86");
    return 0;
#endif
}

/* hwloc heeds cpusets but not the affinity mask. */
static bool discover(hwloc_topology_t machine)
{
    if (keep_binding(machine) != 0 || hwloc_topology_load(machine) != 0)
        return false;
    if (!hwloc_topology_is_thissystem(machine))
        return true;
    hwloc_bitmap_t allowed = nq_allowed_cpus();
    bool ok = allowed &&
              hwloc_topology_restrict(machine, allowed, HWLOC_RESTRICT_FLAG_REMOVE_CPULESS) == 0;
    hwloc_bitmap_free(allowed);
    return ok;
}

static nq_cpu describe_cpu(hwloc_topology_t machine, hwloc_obj_t thread)
{
    nq_cpu cpu = {.id = (int)thread->os_index, .core = (int)thread->logical_index};
    hwloc_obj_t core = hwloc_get_ancestor_obj_by_type(machine, HWLOC_OBJ_CORE, thread);
    if (core) {
        cpu.core = (int)core->logical_index;
        cpu.sibling = hwloc_get_obj_index_inside_cpuset(machine, core->cpuset, thread);
    }
    /* Kinds come slowest first, unless their efficiency is unknown (-1). */
    int kind = hwloc_cpukinds_get_by_cpuset(machine, thread->cpuset, 0);
    int efficiency = -1;
    if (kind >= 0)
        hwloc_cpukinds_get_info(machine, kind, NULL, &efficiency, NULL, NULL, 0);
    if (efficiency >= 0)
        cpu.slowness = hwloc_cpukinds_get_nr(machine, 0) - 1 - kind;
    return cpu;
}

static int compare_cpus(const void *first, const void *second)
{
    const nq_cpu *a = first, *b = second;
    if (a->sibling != b->sibling)
        return a->sibling - b->sibling;
    return a->slowness != b->slowness ? a->slowness - b->slowness : a->core - b->core;
}

static size_t cache_bytes(hwloc_topology_t machine, hwloc_obj_t thread, hwloc_obj_type_t level)
{
    hwloc_obj_t cache = hwloc_get_ancestor_obj_by_type(machine, level, thread);
    return cache ? cache->attr->cache.size : 0;
}

static const char *cpu_model(hwloc_obj_t object)
{
    for (; object; object = object->parent) {
        const char *model = hwloc_obj_get_info_by_name(object, "CPUModel");
        if (model)
            return model;
    }
    return "unknown";
}

static nq_topology *summarise(hwloc_topology_t machine)
{
    int count = hwloc_get_nbobjs_by_type(machine, HWLOC_OBJ_PU);
    nq_topology *topology = calloc(1, sizeof *topology + count * sizeof(nq_cpu));
    if (!topology)
        return NULL;
    topology->is_real = hwloc_topology_is_thissystem(machine);
    topology->packages = hwloc_get_nbobjs_by_type(machine, HWLOC_OBJ_PACKAGE);
    topology->cpu_count = count;

    nq_cpu *cpus = topology->cpus;
    for (int i = 0; i < count; i++)
        cpus[i] = describe_cpu(machine, hwloc_get_obj_by_type(machine, HWLOC_OBJ_PU, i));
    qsort(cpus, count, sizeof *cpus, compare_cpus);
    for (int i = 0; i < count && cpus[i].sibling == 0; i++) {
        topology->cores++;
        topology->fast_cores += cpus[i].slowness == 0;
    }

    hwloc_obj_t fastest = hwloc_get_pu_obj_by_os_index(machine, cpus[0].id);
    snprintf(topology->cpu_model, sizeof topology->cpu_model, "%s", cpu_model(fastest));
    topology->level1_bytes = cache_bytes(machine, fastest, HWLOC_OBJ_L1CACHE);
    topology->level2_bytes = cache_bytes(machine, fastest, HWLOC_OBJ_L2CACHE);
    topology->level3_bytes = cache_bytes(machine, fastest, HWLOC_OBJ_L3CACHE);
    return topology;
}

nq_status nq_topology_load(nq_topology **topology, nq_error *error)
{
    hwloc_topology_t machine;
    if (hwloc_topology_init(&machine) != 0)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    *topology = discover(machine) ? summarise(machine) : NULL;
    if (!*topology)
        nq_error_set(error, "hwloc cannot read the CPU topology: %s", strerror(errno));
    hwloc_topology_destroy(machine);
    return *topology ? NQ_OK : NQ_ERROR_THREADS;
}

nq_caches nq_topology_caches(const nq_topology *topology)
{
    nq_caches caches = {.level2_bytes = 512 << 10};
    if (topology && topology->level2_bytes)
        caches.level2_bytes = topology->level2_bytes;
    return caches;
}

bool nq_topology_pin(const nq_topology *topology, int worker, bool whole_core)
{
    const nq_cpu *own = &topology->cpus[worker % topology->cpu_count];
    hwloc_bitmap_t place = hwloc_bitmap_alloc();
    bool ok = place && topology->is_real;
    for (const nq_cpu *cpu = topology->cpus; ok && cpu < topology->cpus + topology->cpu_count;
         cpu++)
        if (whole_core ? cpu->core == own->core : cpu == own)
            ok = hwloc_bitmap_set(place, cpu->id) == 0;
    ok = ok && nq_system_set_affinity(place);
    hwloc_bitmap_free(place);
    return ok;
}
