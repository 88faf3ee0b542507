#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void nq_error_set(nq_error *error, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

const char *nq_status_message(nq_status status)
{
    switch (status) {
    case NQ_OK:
        return "success";
    case NQ_CANCELLED:
        return "cancelled";
    case NQ_ERROR_ARGUMENT:
        return "invalid argument";
    case NQ_ERROR_MEMORY:
        return "not enough memory";
    case NQ_ERROR_UNSUPPORTED:
        return "not supported by this CPU or build";
    case NQ_ERROR_THREADS:
        return "cannot start threads";
    case NQ_ERROR_CHECK:
        return "two computations disagree";
    case NQ_ERROR_FILE:
        return "cannot use the file";
    case NQ_INCOMPLETE:
        return "the count is incomplete";
    case NQ_SHARD_DONE:
        return "the shard is done";
    }
    return "unknown status";
}
