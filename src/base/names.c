#include "base/names.h"

#include <string.h>

#define NAME_IN(names, value)                                                                      \
    ((size_t)(value) < sizeof(names) / sizeof *(names) ? (names)[value] : NULL)

const char *nq_kind_name(int kind)
{
    static const char *const names[] = {"all", "distinct", "half-turn", "quarter-turn"};
    return NAME_IN(names, kind);
}

const char *nq_engine_name(int engine)
{
    static const char *const names[] = {"auto", "join", "search", "cover"};
    return NAME_IN(names, engine);
}

const char *nq_kernel_name(int kernel)
{
    static const char *const names[] = {"auto", "portable", "avx2", "avx512", "neon", "avx512bw"};
    return NAME_IN(names, kernel);
}

const char *nq_runtime_name(int runtime)
{
    static const char *const names[] = {"pthreads", "openmp"};
    return NAME_IN(names, runtime);
}

const char *nq_pin_name(int pin)
{
    static const char *const names[] = {"auto", "cores", "threads", "none", "spread"};
    return NAME_IN(names, pin);
}

const char *nq_check_name(int check)
{
    static const char *const names[] = {"unknown", "match", "mismatch"};
    return NAME_IN(names, check);
}

int nq_choice_named(const char *name, const char *(*name_of)(int))
{
    for (int choice = 0; name_of(choice); choice++)
        if (strcmp(name, name_of(choice)) == 0)
            return choice;
    return -1;
}
