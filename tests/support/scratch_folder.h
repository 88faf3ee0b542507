/* cmocka fixtures that run a test in an empty folder, and a count that leaves a checkpoint there.
 */
#ifndef NQ_TESTS_SCRATCH_FOLDER_H
#define NQ_TESTS_SCRATCH_FOLDER_H

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "nqueens.h"
#include "support/testing.h"

static inline int enter_scratch_folder(void **state)
{
    char folder[] = "/tmp/nqueens-test-XXXXXX";
    if (!mkdtemp(folder))
        return -1;
    *state = strdup(folder);
    return chdir(folder);
}

static inline int remove_entry(const char *path, const struct stat *entry __attribute__((unused)),
                               int type __attribute__((unused)),
                               struct FTW *place __attribute__((unused)))
{
    return remove(path);
}

static inline int remove_scratch_folder(void **state)
{
    int failed = chdir("/") || nftw(*state, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return failed;
}

#define TEST_IN_SCRATCH_FOLDER(test)                                                               \
    cmocka_unit_test_setup_teardown(test, enter_scratch_folder, remove_scratch_folder)

/* Counts one half of a board of size 10, or with shard 0 all of it. */
static inline nq_status count_into(const char *path, nq_kind kind, int shard, nq_error *error)
{
    nq_request request = {sizeof request, .size = 10, .engine = NQ_ENGINE_SEARCH, .kind = kind};
    nq_long_run run = {sizeof run, path, .shard = shard, .shard_count = shard ? 2 : 0};
    nq_result result = {.struct_size = sizeof result};
    nq_status status = nq_count_long(&request, NULL, &run, &result, error);
    if (status == NQ_OK)
        assert_int_equal(result.check, NQ_CHECK_MATCH);
    return status;
}

#endif
