/* The public header's macros. Meson gives the project's version as PROJECT_VERSION. */
#include <stdio.h>

#include "nqueens.h"
#include "support/testing.h"

static void every_version_is_the_projects(UNUSED_STATE)
{
    char numbers[32];
    snprintf(numbers, sizeof numbers, "%d.%d.%d", NQ_VERSION_MAJOR, NQ_VERSION_MINOR,
             NQ_VERSION_PATCH);
    assert_string_equal(numbers, PROJECT_VERSION);
    assert_string_equal(NQ_VERSION_STRING, PROJECT_VERSION);
    assert_string_equal(nq_version(), PROJECT_VERSION);
}

static void versions_compare_by_major_and_then_minor(UNUSED_STATE)
{
    const int major = NQ_VERSION_MAJOR, minor = NQ_VERSION_MINOR;
    assert_true(NQ_VERSION_AT_LEAST(major, minor));
    assert_true(NQ_VERSION_AT_LEAST(major - 1, minor + 1));
    assert_false(NQ_VERSION_AT_LEAST(major, minor + 1));
    assert_false(NQ_VERSION_AT_LEAST(major + 1, 0));
}

/* NOLINTNEXTLINE(bugprone-macro-parentheses): an initialiser, not an expression */
#define ASSERT_SIZED(type, init) assert_int_equal(((type)init).struct_size, sizeof(type))

static void each_initialiser_sets_the_size_of_its_own_struct(UNUSED_STATE)
{
    ASSERT_SIZED(nq_request, NQ_REQUEST_INIT);
    ASSERT_SIZED(nq_options, NQ_OPTIONS_INIT);
    ASSERT_SIZED(nq_result, NQ_RESULT_INIT);
    ASSERT_SIZED(nq_list_output, NQ_LIST_OUTPUT_INIT);
    ASSERT_SIZED(nq_estimate_result, NQ_ESTIMATE_RESULT_INIT);
    ASSERT_SIZED(nq_cluster, NQ_CLUSTER_INIT);
    ASSERT_SIZED(nq_long_run, NQ_LONG_RUN_INIT);
    ASSERT_SIZED(nq_summary, NQ_SUMMARY_INIT);
    ASSERT_SIZED(nq_audit_request, NQ_AUDIT_REQUEST_INIT);
    ASSERT_SIZED(nq_audit_result, NQ_AUDIT_RESULT_INIT);
    ASSERT_SIZED(nq_machine, NQ_MACHINE_INIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_version_is_the_projects),
        cmocka_unit_test(versions_compare_by_major_and_then_minor),
        cmocka_unit_test(each_initialiser_sets_the_size_of_its_own_struct),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
