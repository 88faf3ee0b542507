#include "platform/system.h"

#include <ctype.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <unistd.h>

#include "base/clock.h"
#include "platform/linux_files.h"

/* The most CPUs that Linux can be built for. One cpu_set_t holds only 1024. */
enum { MAX_CPUS = 8192 };
typedef cpu_set_t cpu_mask[MAX_CPUS / CPU_SETSIZE];

bool nq_system_get_affinity(hwloc_bitmap_t cpus)
{
    cpu_mask mask;
    if (sched_getaffinity(0, sizeof mask, mask) != 0)
        return false;
    hwloc_bitmap_zero(cpus);
    for (unsigned cpu = 0; cpu < MAX_CPUS; cpu++)
        if (CPU_ISSET_S(cpu, sizeof mask, mask) && hwloc_bitmap_set(cpus, cpu) != 0)
            return false;
    return true;
}

bool nq_system_set_affinity(hwloc_const_bitmap_t cpus)
{
    cpu_mask mask;
    CPU_ZERO_S(sizeof mask, mask);
    for (int cpu = hwloc_bitmap_first(cpus); cpu >= 0; cpu = hwloc_bitmap_next(cpus, cpu))
        CPU_SET_S(cpu, sizeof mask, mask);
    return sched_setaffinity(0, sizeof mask, mask) == 0;
}

int nq_system_current_cpu(void)
{
    return sched_getcpu();
}

size_t nq_system_stack_bytes(void)
{
    pthread_attr_t attributes;
    size_t bytes = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstacksize(&attributes, &bytes);
        pthread_attr_destroy(&attributes);
    }
    return bytes;
}

void nq_system_condition_init(pthread_cond_t *condition)
{
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &monotonic);
    pthread_condattr_destroy(&monotonic);
}

void nq_system_condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds)
{
    double end = wall_seconds() + seconds;
    struct timespec deadline = {.tv_sec = (time_t)end};
    deadline.tv_nsec = (long)(1e9 * (end - (double)deadline.tv_sec));
    pthread_cond_timedwait(condition, lock, &deadline);
}

bool nq_system_random(void *bytes, size_t count)
{
    return getentropy(bytes, count) == 0;
}

FILE *nq_open_in(const char *folder, const char *name, const char *mode)
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", folder, name) >= (int)sizeof path)
        return NULL;
    return fopen(path, mode);
}

double nq_read_number(const char *folder, const char *name, const char *label, int index,
                      double fallback)
{
    FILE *file = nq_open_in(folder, name, "re");
    if (!file)
        return fallback;
    double value = -1;
    char line[256];
    while (fgets(line, sizeof line, file)) {
        if (strncmp(line, label, strlen(label)) != 0)
            continue;
        char *rest = line + strlen(label);
        for (int i = 0; i <= index; i++) {
            const char *start = rest;
            value = strtod(start, &rest);
            value = rest == start ? -1 : value;
        }
        break;
    }
    fclose(file);
    return value >= 0 ? value : fallback;
}

static double read_limit(const char *folder, const char *name, const char *label, int index)
{
    return nq_read_number(folder, name, label, index, INFINITY);
}

static double read_usage(const char *folder, const char *name, const char *label)
{
    return nq_read_number(folder, name, label, 0, 0);
}

/* Reads one group's limit. Versions 1 and 2 of control groups name their files differently. */
typedef double group_limit(const char *folder, bool version2);

static double cpu_limit(const char *folder, bool version2)
{
    double quota = read_limit(folder, version2 ? "cpu.max" : "cpu.cfs_quota_us", "", 0);
    if (isinf(quota))
        return quota;
    return quota / (version2 ? read_limit(folder, "cpu.max", "", 1)
                             : read_limit(folder, "cpu.cfs_period_us", "", 0));
}

/* Beyond memory.high the kernel throttles a group almost to a halt, so that is a limit too. */
static double memory_limit(const char *folder, bool version2)
{
    if (!version2)
        return read_limit(folder, "memory.limit_in_bytes", "", 0);
    return fmin(read_limit(folder, "memory.max", "", 0), read_limit(folder, "memory.high", "", 0));
}

/* A group's usage includes caches, which the kernel would drop to make room. */
static double memory_in_use(const char *folder, bool version2)
{
    if (!version2)
        return read_usage(folder, "memory.usage_in_bytes", "") -
               read_usage(folder, "memory.stat", "total_active_file ") -
               read_usage(folder, "memory.stat", "total_inactive_file ");
    return read_usage(folder, "memory.current", "") -
           read_usage(folder, "memory.stat", "active_file ") -
           read_usage(folder, "memory.stat", "inactive_file ") -
           read_usage(folder, "memory.stat", "slab_reclaimable ");
}

static double memory_left(const char *folder, bool version2)
{
    double limit = memory_limit(folder, version2);
    return isinf(limit) ? limit : fmax(limit - fmax(memory_in_use(folder, version2), 0), 0);
}

static bool list_has(char *comma_list, const char *word)
{
    while (comma_list)
        if (strcmp(strsep(&comma_list, ","), word) == 0)
            return true;
    return false;
}

/* Every ancestor's limit applies too. In a container the group's own folder may be missing, with
 * its files at the top of the mount: walking up finds those as well. */
static double tightest_limit(const char *root, const char *controller, group_limit *limit_of)
{
    double tightest = INFINITY;
    FILE *groups = nq_open_in(root, "proc/self/cgroup", "re");
    if (!groups)
        return tightest;
    char line[PATH_MAX];
    while (fgets(line, sizeof line, groups)) {
        char *group = line; /* hierarchy:controllers:group */
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        if (!group)
            continue;
        bool version2 = *controllers == '\0';
        if (!version2 && !list_has(controllers, controller))
            continue;
        for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
            *end = '\0';
            char folder[PATH_MAX];
            if (snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root,
                         version2 ? "" : controller, group) < (int)sizeof folder)
                tightest = fmin(tightest, limit_of(folder, version2));
        }
    }
    fclose(groups);
    return tightest;
}

double nq_system_cpu_quota(const char *root)
{
    double quota = tightest_limit(root, "cpu", cpu_limit);
    return isinf(quota) ? 0 : quota;
}

uint64_t nq_system_memory(const char *root)
{
    double bytes = fmin(1024 * read_limit(root, "proc/meminfo", "MemAvailable:", 0),
                        tightest_limit(root, "memory", memory_left));
    return bytes < 0x1p64 ? (uint64_t)bytes : UINT64_MAX;
}

double nq_system_busy_seconds(const char *root, hwloc_const_bitmap_t cpus)
{
    enum { IDLE_FIELD = 3, IO_WAIT_FIELD = 4, STOLEN_FIELD = 7 };
    FILE *file = nq_open_in(root, "proc/stat", "re");
    if (!file)
        return 0;
    double ticks = 0;
    char line[256];
    while (fgets(line, sizeof line, file) && strncmp(line, "cpu", 3) == 0) {
        char *rest = line + 3;
        if (!isdigit((unsigned char)*rest) || !hwloc_bitmap_isset(cpus, strtoul(rest, &rest, 10)))
            continue;
        for (int field = 0; field <= STOLEN_FIELD; field++) {
            double value = strtod(rest, &rest);
            ticks += field == IDLE_FIELD || field == IO_WAIT_FIELD ? 0 : value;
        }
    }
    fclose(file);
    return ticks / (double)sysconf(_SC_CLK_TCK);
}

/* Linux merges neighbouring mappings, and could then lay one huge page across two workers' memory.
 * Starting each on a huge page's border prevents that. */
void *nq_system_map(size_t bytes, bool huge_pages)
{
    size_t slack = huge_pages ? HUGE_PAGE_BYTES : 0, page = (size_t)sysconf(_SC_PAGESIZE);
    char *mapped = mmap(NULL, bytes + slack, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapped == MAP_FAILED)
        return NULL;
    size_t before = huge_pages ? -(uintptr_t)mapped % HUGE_PAGE_BYTES : 0;
    char *memory = mapped + before;
    if (before)
        munmap(mapped, before);
    if (slack)
        munmap(memory + (bytes + page - 1) / page * page, slack - before);
    madvise(memory, bytes, huge_pages ? MADV_HUGEPAGE : MADV_NOHUGEPAGE); /* only a hint */
    return memory;
}

void nq_system_unmap(void *memory, size_t bytes)
{
    if (memory)
        munmap(memory, bytes);
}

bool nq_system_lock(int descriptor)
{
    struct flock first_byte = {.l_type = F_WRLCK, .l_len = 1};
    return fcntl(descriptor, F_OFD_SETLK, &first_byte) == 0;
}

void nq_system_unlock(int descriptor)
{
    fcntl(descriptor, F_OFD_SETLK, &(struct flock){.l_type = F_UNLCK});
}
