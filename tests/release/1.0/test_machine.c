/* Names, the machine and the benchmarks, as a client of release 1.0 sees them. */
#include "client.h"

static void enumerators_keep_their_words(UNUSED_STATE)
{
    static const struct {
        const char *(*name_of)(int);
        const char *words[6];
    } choices[] = {
        {nq_kind_name, {"all", "distinct", "half-turn", "quarter-turn"}},
        {nq_engine_name, {"auto", "join", "search"}},
        {nq_kernel_name, {"auto", "portable", "avx2", "avx512", "neon"}},
        {nq_runtime_name, {"pthreads", "openmp"}},
        {nq_pin_name, {"auto", "cores", "threads", "none"}},
        {nq_check_name, {"unknown", "match", "mismatch"}},
    };
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        for (int value = 0; choices[i].words[value]; value++)
            assert_string_equal(choices[i].name_of(value), choices[i].words[value]);
        assert_null(choices[i].name_of(1000)); /* later releases may add enumerators */
    }
}

static void each_status_has_a_message_of_its_own(UNUSED_STATE)
{
    for (nq_status status = NQ_OK; status <= NQ_SHARD_DONE; status++)
        for (nq_status other = NQ_OK; other < status; other++)
            assert_string_not_equal(nq_status_message(status), nq_status_message(other));
}

static void the_largest_total_fits_its_text(UNUSED_STATE)
{
    char *text = fenced_copy((char[NQ_TOTAL_TEXT_SIZE]){0}, NQ_TOTAL_TEXT_SIZE);
    assert_ptr_equal(nq_total_text((nq_total){UINT64_MAX, UINT64_MAX}, text), text);
    assert_string_equal(text, "340282366920938463463374607431768211455");
    assert_string_equal(nq_total_text((nq_total){.high = 1}, text), "18446744073709551616");
}

static void the_machine_and_the_build_are_described(UNUSED_STATE)
{
    nq_machine *machine = SIZED(nq_machine, .cpu_quota = -1, .busy_seconds = -1);
    assert_int_equal(nq_describe_machine(machine, FENCED(nq_error)), NQ_OK);
    assert_int_equal(machine->struct_size, sizeof *machine);
    assert_non_null(memchr(machine->cpu_model, 0, sizeof machine->cpu_model));
    assert_true(1 <= machine->packages && machine->packages <= machine->cores);
    assert_true(1 <= machine->fast_cores && machine->fast_cores <= machine->cores);
    assert_true(machine->cores <= machine->cpus);
    assert_true(!machine->level2_bytes || machine->level1_bytes <= machine->level2_bytes);
    assert_true(machine->memory_bytes > 0);
    assert_true(machine->cpu_quota >= 0 && machine->busy_seconds >= 0);
    assert_true(1 <= machine->default_threads && machine->default_threads <= NQ_MAX_THREADS);
    assert_true(*machine->default_threads_reason && *machine->compiler && *machine->build_type);

    assert_int_not_equal(machine->default_kernel, NQ_KERNEL_AUTO);
    assert_true(nq_kernel_usable(machine->default_kernel) && nq_kernel_usable(NQ_KERNEL_PORTABLE));
    assert_false(nq_kernel_usable(NQ_KERNEL_AVX2) && nq_kernel_usable(NQ_KERNEL_NEON));
    assert_true(nq_runtime_usable(NQ_RUNTIME_PTHREADS));
    assert_memory_equal(nq_version(), "1.", 2); /* the major version names the shared library */
}

static void the_workload_is_the_released_one(UNUSED_STATE)
{
    const nq_workload *workload = nq_describe_workload();
    assert_string_equal(workload->name, "subtrees-1");
    assert_int_equal(workload->signature, 0x77f41b67cfa9af);
    assert_int_equal(workload->nodes, 1141190286);

    nq_result *result = SIZED(nq_result, .solutions = {1, 1});
    assert_int_equal(nq_run_workload(SIZED(nq_options, .threads = 1), result, NULL), NQ_OK);
    assert_total(result->solutions, 0);
    assert_int_equal(result->threads, 1);
    assert_true(result->seconds > 0);
}

static void a_burn_in_counts_at_least_once(UNUSED_STATE)
{
    nq_request *request = SIZED(nq_request, .size = 10);
    nq_options *options = SIZED(nq_options, .threads = 1);
    nq_result *result = SIZED(nq_result, .solutions = {1, 1});
    assert_int_equal(nq_burn_in(request, options, 0.01, result, NULL), NQ_OK);
    assert_total(result->solutions, 0);
    assert_int_equal(result->threads, 1);
    assert_true(result->units >= 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(enumerators_keep_their_words),
        cmocka_unit_test(each_status_has_a_message_of_its_own),
        cmocka_unit_test(the_largest_total_fits_its_text),
        cmocka_unit_test(the_machine_and_the_build_are_described),
        cmocka_unit_test(the_workload_is_the_released_one),
        cmocka_unit_test(a_burn_in_counts_at_least_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
