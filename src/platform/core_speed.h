/* Tells the fast cores of a hybrid CPU from its slow ones. */
#ifndef NQ_PLATFORM_CORE_SPEED_H
#define NQ_PLATFORM_CORE_SPEED_H

#include <hwloc.h>

/* 0 for a hardware thread of the fastest cores, 1 for the next slower cores, and so on. */
int nq_core_slowness(hwloc_topology_t machine, hwloc_obj_t thread);

#endif
