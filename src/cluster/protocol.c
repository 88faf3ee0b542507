#include "cluster/protocol.h"

#include "base/error.h"

nq_status nq_malformed_message(int rank, nq_error *error)
{
    return NQ_FAIL(error, NQ_ERROR_UNSUPPORTED,
                   "rank %d sent a malformed message; it may run another build of nqueens", rank);
}
