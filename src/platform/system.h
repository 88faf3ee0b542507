/* What differs between Unix systems. Only little-endian Linux is supported. A port would replace
 * linux*.c, since all other sources keep to calls that the BSDs and macOS have too. */
#ifndef NQ_PLATFORM_SYSTEM_H
#define NQ_PLATFORM_SYSTEM_H

#include <hwloc.h>
#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Kernels and checksums read words straight from memory. */
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "only little-endian CPUs are supported");

/* The calling thread's affinity mask. These need no topology, which is slow to load. */
bool nq_system_get_affinity(hwloc_bitmap_t cpus);
bool nq_system_set_affinity(hwloc_const_bitmap_t cpus);

/* The system's number for the CPU that the calling thread is on. */
int nq_system_current_cpu(void);

/* The size of the calling thread's stack. 0 if unknown. */
size_t nq_system_stack_bytes(void);

/* A condition whose timed waits are not disturbed when the date is set. */
void nq_system_condition_init(pthread_cond_t *condition);

/* As pthread_cond_timedwait, for at most this long. It may wake early, for no reason. */
void nq_system_condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds);

/* Fills at most 256 bytes from the system's source of randomness. */
bool nq_system_random(void *bytes, size_t count);

/* `root` is put before /proc and /sys. It is "" except in tests. */

/* The tightest CPU quota of this process's control groups, in CPUs. 0 if there is none. */
double nq_system_cpu_quota(const char *root);

/* Available memory, within what the control groups have left. UINT64_MAX if unknown. */
uint64_t nq_system_memory(const char *root);

/* How long these CPUs have worked for any process since boot, in all. 0 if unknown. */
double nq_system_busy_seconds(const char *root, hwloc_const_bitmap_t cpus);

enum { HUGE_PAGE_BYTES = 2 << 20 };

/* Zeroed pages that cost nothing until they are touched, or NULL. Huge pages speed up a long job,
 * but take too long to clear for a brief one.
 *
 * A page lands on the NUMA node of the thread that touches it first, and no two mappings share a
 * page of either size. So a worker's memory is local as long as only that worker touches it. */
void *nq_system_map(size_t bytes, bool huge_pages);
void nq_system_unmap(void *memory, size_t bytes);

/* Takes a lock that lasts until it is undone or this descriptor is closed, and that neither
 * SQLite's locks nor other descriptors of the process disturb. Sets errno if it cannot. */
bool nq_system_lock(int descriptor);
void nq_system_unlock(int descriptor);

#endif
