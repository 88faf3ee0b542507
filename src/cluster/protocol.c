#include "cluster/protocol.h"

#include <math.h>

#include "base/clock.h"
#include "base/error.h"

static const double LONGEST_GAP_SECONDS = 0.25;

double nq_listening_seconds(nq_listening_clock *clock)
{
    double now = wall_seconds();
    if (clock->last_reading > 0)
        clock->seconds += fmin(now - clock->last_reading, LONGEST_GAP_SECONDS);
    clock->last_reading = now;
    return clock->seconds;
}

nq_status nq_malformed_message(int rank, nq_error *error)
{
    return NQ_FAIL(error, NQ_ERROR_UNSUPPORTED,
                   "rank %d sent a malformed message; it may run another build of nqueens", rank);
}
