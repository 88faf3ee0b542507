/* What the programs written against release 1.2 share. They use nothing from src/ or from the other
 * tests' helpers, which follow today's header. */
#ifndef NQ_TESTS_RELEASE_CLIENT_H
#define NQ_TESTS_RELEASE_CLIENT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cmocka.h>

#include "nqueens.h"

#if NQ_VERSION_MAJOR != 1 || NQ_VERSION_MINOR != 2
#error "These are not the headers of release 1.2."
#endif

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a parameter, not an expression */
#define UNUSED_STATE void **state __attribute__((unused))

/* Copies up to a page to just before a page that cannot be touched. A library whose struct has
 * grown then faults if it reads or writes one byte past the released end. The copy lasts until
 * the program exits. */
static inline void *fenced_copy(const void *bytes, size_t size)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(size <= page && pages != MAP_FAILED);
    assert_int_equal(mprotect(pages + page, page, PROT_NONE), 0);
    return memcpy(pages + page - size, bytes, size);
}

/* A pointer to a zeroed, fenced object. */
#define FENCED(type) ((type *)fenced_copy(&(type){0}, sizeof(type)))

/* The same for a struct with a struct_size, and with any designated initialisers. */
#define SIZED(type, ...)                                                                           \
    ((type *)fenced_copy(&(type){.struct_size = sizeof(type), __VA_ARGS__}, sizeof(type)))

static inline void assert_total(nq_total total, uint64_t expected)
{
    assert_int_equal(total.high, 0);
    assert_int_equal(total.low, expected);
}

#endif
