/* Control groups and the default thread count. roots/ holds mock /proc and /sys trees. */
#include <unistd.h>

#include "platform/cpus.h"
#include "platform/system.h"
#include "support/testing.h"

static void a_version2_parent_limits_its_child(UNUSED_STATE)
{
    assert_float_equal(nq_system_cpu_quota("roots/v2"), 2.5, 1e-6);
    assert_int_equal(nq_system_memory("roots/v2"), 1 << 30);
}

static void a_version1_container_sees_its_group_at_the_top(UNUSED_STATE)
{
    assert_float_equal(nq_system_cpu_quota("roots/v1"), 0.5, 1e-6);
    assert_int_equal(nq_system_memory("roots/v1"), 2048 << 10);
}

static void without_the_files_there_is_no_limit(UNUSED_STATE)
{
    assert_true(nq_system_cpu_quota("roots/absent") == 0);
    assert_int_equal(nq_system_memory("roots/absent"), UINT64_MAX);
}

static void busy_time_leaves_out_idling_guests_and_other_cpus(UNUSED_STATE)
{
    hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
    hwloc_bitmap_list_sscanf(cpus, "0,10");
    double ticks_per_second = (double)sysconf(_SC_CLK_TCK);
    assert_float_equal(nq_system_busy_seconds("roots/v2", cpus) * ticks_per_second, 1231, 1e-3);
    assert_true(nq_system_busy_seconds("roots/absent", cpus) == 0);
    hwloc_bitmap_free(cpus);
}

static void default_threads_and_their_reason(UNUSED_STATE)
{
    static const struct {
        const char *variable;
        double quota;
        int allowed, threads;
        const char *reason;
    } cases[] = {
        {NULL, 0, 16, 16, "each CPU"}, {NULL, 0, 4, 4, "affinity"}, {NULL, 2.5, 16, 3, "quota"},
        {NULL, 0.1, 16, 1, "quota"},   {NULL, 8, 4, 4, "affinity"}, {"64", 2, 4, 64, "OMP"},
        {" 6 ,2", 0, 16, 6, "OMP"},    {"", 0, 16, 16, "each CPU"}, {"0", 0, 16, 16, "each CPU"},
        {"-3", 0, 16, 16, "each CPU"}, {"3x", 0, 16, 16, "each"},   {"99999", 0, 4, 4096, "OMP"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        nq_thread_choice choice =
            nq_choose_threads(cases[i].variable, 16, cases[i].allowed, cases[i].quota);
        assert_int_equal(choice.threads, cases[i].threads);
        assert_contains(choice.reason, cases[i].reason);
    }
}

static void memory_in_use_is_not_available_unless_it_is_a_cache(UNUSED_STATE)
{
    /* In MiB. The parent has the higher limit, but less of it left. */
    assert_int_equal(nq_system_memory("roots/v2-in-use"), (1000 - 900 + 200 + 50 + 10) << 20);
    assert_int_equal(nq_system_memory("roots/v1-in-use"), (1000 - 800 + 70 + 30) << 20);
}

static void the_throttling_mark_limits_memory(UNUSED_STATE)
{
    assert_int_equal(nq_system_memory("roots/v2-high"), (300 - 100) << 20);
    assert_int_equal(nq_system_memory("roots/v2-throttled"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_version2_parent_limits_its_child),
        cmocka_unit_test(a_version1_container_sees_its_group_at_the_top),
        cmocka_unit_test(without_the_files_there_is_no_limit),
        cmocka_unit_test(busy_time_leaves_out_idling_guests_and_other_cpus),
        cmocka_unit_test(default_threads_and_their_reason),
        cmocka_unit_test(memory_in_use_is_not_available_unless_it_is_a_cache),
        cmocka_unit_test(the_throttling_mark_limits_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
