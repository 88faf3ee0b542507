/* What release 1.2 added for describing and measuring machines. */
#include <math.h>
#include <stdlib.h>

#include "client.h"

static void a_machine_has_a_host_and_a_commit(UNUSED_STATE)
{
    assert_int_equal(setenv("NQUEENS_HOST", "clone 7", 1), 0);
    nq_machine *machine = SIZED(nq_machine);
    assert_int_equal(nq_describe_machine(machine, NULL), NQ_OK);
    assert_string_equal(machine->host, "clone 7");
    assert_true(!*machine->commit || strspn(machine->commit, "0123456789abcdef") >= 40);
}

static void a_meter_measures_a_count_or_says_why_not(UNUSED_STATE)
{
    nq_meter *meter = NULL;
    assert_int_equal(nq_meter_open(&meter, NULL), NQ_OK);
    nq_conditions *conditions = SIZED(nq_conditions);
    assert_int_equal(nq_meter_conditions(meter, conditions, NULL), NQ_OK);
    assert_true(conditions->boost && conditions->smt && conditions->huge_pages);
    assert_non_null(conditions->clock_obstacle);

    nq_meter_start(meter);
    nq_result *result = SIZED(nq_result);
    assert_int_equal(nq_count(SIZED(nq_request, .size = 13),
                              SIZED(nq_options, .threads = 1, .meter = meter), result, NULL),
                     NQ_OK);
    assert_total(result->solutions, 73712);
    nq_usage *usage = SIZED(nq_usage);
    assert_int_equal(nq_meter_read(meter, usage, NULL), NQ_OK);
    assert_true(usage->peak_memory_bytes > 100000);
    assert_true(!*conditions->counters_obstacle || isnan(usage->instructions_per_cycle));
    assert_true(!*conditions->energy_obstacle || isnan(usage->joules));
    nq_meter_close(meter);
}

/* Scores compare by their signature. The ratio to N = 28 is measured anew as the engine changes. */
static void the_tables_workload_keeps_its_work_or_changes_its_name(UNUSED_STATE)
{
    const nq_workload *tables = nq_find_workload(NQ_WORKLOAD_TABLES);
    const bool is_released = strcmp(tables->name, "tables-2") == 0;
    assert_int_equal(tables->signature == 0x7c113f48f3cac241, is_released);
    assert_true(!is_released || tables->solutions == 2887593573956);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_machine_has_a_host_and_a_commit),
        cmocka_unit_test(a_meter_measures_a_count_or_says_why_not),
        cmocka_unit_test(the_tables_workload_keeps_its_work_or_changes_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
