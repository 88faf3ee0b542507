#include "platform/cpus.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef _OPENMP
#include <omp.h>
#endif

#include "nqueens.h"
#include "platform/system.h"

/* Under OMP_PROC_BIND or OMP_PLACES, libgomp pins the main thread to one place as it loads. The
 * mask that the process began with lives on only as the list of places. */
static bool add_openmp_places(hwloc_bitmap_t cpus)
{
    bool ok = true;
#ifdef _OPENMP
    /* Merely asking would start LLVM's runtime, which aborts if it cannot write a file. */
    if (!getenv("OMP_PROC_BIND") && !getenv("OMP_PLACES") && !getenv("GOMP_CPU_AFFINITY"))
        return true;
    int places = omp_get_proc_bind() == omp_proc_bind_false ? 0 : omp_get_num_places();
    for (int place = 0; ok && place < places; place++) {
        int count = omp_get_place_num_procs(place);
        int *members = calloc(count, sizeof *members);
        if (!members)
            return false;
        omp_get_place_proc_ids(place, members);
        for (int i = 0; ok && i < count; i++)
            ok = hwloc_bitmap_set(cpus, members[i]) == 0;
        free(members);
    }
#else
    (void)cpus;
#endif
    return ok;
}

hwloc_bitmap_t nq_allowed_cpus(void)
{
    hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
    if (cpus && nq_system_get_affinity(cpus) && add_openmp_places(cpus))
        return cpus;
    hwloc_bitmap_free(cpus);
    return NULL;
}

/* The variable may list a count for each level of nesting. Returns 0 if it makes no sense. */
static long first_count(const char *list)
{
    char *end;
    long count = strtol(list, &end, 10);
    end += strspn(end, " \t");
    return count > 0 && (*end == '\0' || *end == ',') ? count : 0;
}

nq_thread_choice nq_choose_threads(const char *omp_num_threads, int online_cpus, int allowed_cpus,
                                   double quota)
{
    long threads = allowed_cpus;
    const char *reason =
        allowed_cpus < online_cpus ? "the affinity mask allows no more CPUs" : "one for each CPU";
    if (omp_num_threads && first_count(omp_num_threads)) {
        threads = first_count(omp_num_threads);
        reason = "OMP_NUM_THREADS is set";
    } else if (quota > 0 && ceil(quota) < allowed_cpus) {
        threads = (long)ceil(quota);
        reason = "the cgroup CPU quota allows no more";
    }
    return (nq_thread_choice){threads < NQ_MAX_THREADS ? (int)threads : NQ_MAX_THREADS, reason};
}

nq_thread_choice nq_default_threads(void)
{
    int online = (int)sysconf(_SC_NPROCESSORS_ONLN);
    hwloc_bitmap_t cpus = nq_allowed_cpus();
    int allowed = cpus ? hwloc_bitmap_weight(cpus) : online;
    hwloc_bitmap_free(cpus);
    return nq_choose_threads(getenv("OMP_NUM_THREADS"), online, allowed, nq_system_cpu_quota(""));
}
