#include "schedule/driver.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/error.h"
#include "platform/meter.h"
#include "platform/system.h"

/* All scratch is mapped before any work, so that a run cannot fail for it half way. The worker
 * touches it first, which puts the pages on the worker's own memory node. */
static nq_status map_scratch(nq_driver *driver, nq_error *error)
{
    const size_t bytes = driver->scratch_bytes;
    if (!bytes || !driver->workers)
        return NQ_OK;
    driver->huge_pages &= bytes >= HUGE_PAGE_BYTES;
    driver->scratch = calloc((size_t)driver->workers, sizeof(void *));
    if (!driver->scratch)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    for (int i = 0; i < driver->workers; i++) {
        driver->scratch[i] = nq_system_map(bytes, driver->huge_pages);
        if (!driver->scratch[i])
            return NQ_FAIL(error, NQ_ERROR_MEMORY,
                           "cannot reserve %zu MiB of memory for thread %d of %d: %s",
                           (bytes >> 20) + 1, i + 1, driver->workers, strerror(errno));
    }
    return NQ_OK;
}

static void unmap_scratch(nq_driver *driver)
{
    for (int i = 0; driver->scratch && i < driver->workers; i++)
        nq_system_unmap(driver->scratch[i], driver->scratch_bytes);
    free(driver->scratch);
    driver->scratch = NULL;
}

static void run_worker(void *context, int worker)
{
    nq_driver *driver = context;
    if (worker >= driver->workers)
        return;
    void *scratch = driver->scratch ? driver->scratch[worker] : NULL;
    nq_status status = driver->work(driver->context, worker, scratch), none = NQ_OK;
    if (status != NQ_OK && status != NQ_CANCELLED)
        atomic_compare_exchange_strong(&driver->failure, &none, status);
    if (status != NQ_OK)
        driver->halt(driver->context);
    if (scratch && driver->huge_pages && worker == 0)
        nq_meter_sample_pages(driver->meter);
    /* With hundreds of workers, freeing their pages one after another would take a while. */
    if (scratch) {
        nq_system_unmap(scratch, driver->scratch_bytes);
        driver->scratch[worker] = NULL;
    }
}

nq_status nq_driver_start(nq_driver *driver, const nq_team_spec *team, nq_error *error)
{
    driver->workers = team->threads - driver->spare_threads;
    nq_status status = map_scratch(driver, error);
    if (status == NQ_OK)
        status = nq_team_start(team, run_worker, driver, &driver->team, error);
    if (status != NQ_OK)
        unmap_scratch(driver);
    return status;
}

void nq_driver_finish(nq_driver *driver)
{
    if (!driver->team)
        return;
    driver->halt(driver->context);
    driver->report = nq_team_finish(driver->team);
    driver->team = NULL;
    unmap_scratch(driver);
}

static nq_status await_workers(void *context, bool *done, nq_error *error)
{
    nq_driver *driver = context;
    double seconds = driver->tick_seconds > 0 ? driver->tick_seconds : NQ_MONITOR_SECONDS;
    if (driver->deadline > 0)
        seconds = fmin(seconds, driver->deadline - wall_seconds());
    *done = seconds <= 0 || nq_team_wait(driver->team, seconds);
    nq_meter_poll(driver->meter);
    return *done || !driver->tick ? NQ_OK : driver->tick(driver->context, error);
}

nq_status nq_drive(nq_driver *driver, const nq_team_spec *team, nq_monitor *monitor,
                   nq_error *error)
{
    driver->meter = monitor->options->meter;
    nq_status status = nq_driver_start(driver, team, error);
    if (status == NQ_OK)
        status = nq_monitor_loop(monitor, await_workers, driver, error);
    nq_driver_finish(driver);
    return status;
}
