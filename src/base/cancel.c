/* The public header must also be C++, so the flag is a plain int under the atomic builtins. */
#include "nqueens.h"

void nq_cancel_request(nq_cancel *cancel)
{
    if (cancel)
        __atomic_store_n(&cancel->requested, 1, __ATOMIC_RELAXED);
}

bool nq_cancel_requested(const nq_cancel *cancel)
{
    return cancel && __atomic_load_n(&cancel->requested, __ATOMIC_RELAXED);
}
