#include "platform/memory.h"

#include <stdio.h>

#include "base/error.h"
#include "platform/system.h"

nq_status nq_check_memory(size_t bytes_per_thread, int threads, nq_error *error)
{
    if (!bytes_per_thread)
        return NQ_OK;
    uint64_t available = nq_system_memory(""), fitting = available / bytes_per_thread;
    if (fitting >= (uint64_t)threads)
        return NQ_OK;

    char room[32] = "not even one thread";
    if (fitting)
        snprintf(room, sizeof room, "only %d thread%s", (int)fitting, plural(fitting));
    double mebibyte = 1 << 20, each = (double)bytes_per_thread / mebibyte;
    return NQ_FAIL(error, NQ_ERROR_MEMORY,
                   "this job needs up to %.0f MiB of memory (%.0f MiB a thread), but the %.0f MiB "
                   "available hold %s",
                   each * threads, each, (double)available / mebibyte, room);
}
