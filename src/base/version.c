#include "nqueens.h"

const char *nq_version(void)
{
    return NQ_VERSION_STRING;
}
