/* libnqueens: counts and lists the solutions of the N-Queens problem.
 *
 *     nq_request request = NQ_REQUEST_INIT;
 *     request.size = 12;
 *     nq_result result = NQ_RESULT_INIT;
 *     nq_status status = nq_count(&request, NULL, &result, NULL);
 *
 * Start each struct that has a `struct_size` from its initialiser, which sets that field and zeroes
 * the others: zero is every default. Such structs grow only at the end, and so do those that the
 * library lends by pointer. The rest never change. So a compiled program goes on working with a
 * newer library.
 * Any number of threads may call the library at once. Rows and columns count from 0.
 * Include this header alone. The declarations are in the files below, one subject to a file.
 */
#ifndef NQUEENS_H
#define NQUEENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "nqueens/benchmark.h"
#include "nqueens/boards.h"
#include "nqueens/checkpoints.h"
#include "nqueens/common.h"
#include "nqueens/count.h"
#include "nqueens/estimate.h"
#include "nqueens/list.h"
#include "nqueens/long_runs.h"
#include "nqueens/machine.h"
#include "nqueens/meter.h"
#include "nqueens/solve.h"

#ifdef __cplusplus
}
#endif

#endif
