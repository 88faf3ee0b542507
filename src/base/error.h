#ifndef NQ_BASE_ERROR_H
#define NQ_BASE_ERROR_H

#include "nqueens.h"

/* Does nothing if `error` is NULL. */
__attribute__((format(printf, 2, 3))) void nq_error_set(nq_error *error, const char *format, ...);

/* Names the cause and yields the status: return NQ_FAIL(error, NQ_ERROR_MEMORY, "..."). */
#define NQ_FAIL(error, status, ...) (nq_error_set(error, __VA_ARGS__), (status))

/* The ending of a noun that follows `count` in a message. */
static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* For a status that needs no more words than its own message. */
static inline nq_status fail_plainly(nq_error *error, nq_status status)
{
    return NQ_FAIL(error, status, "%s", nq_status_message(status));
}

#endif
