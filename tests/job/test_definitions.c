/* Plays a later release, whose search engine has a second definition beside the first. */
#include "job/definitions.h"
#include "job/job.h"
#include "search/support.h"
#include "support/scratch_folder.h"

/* The linker's --wrap option dictates these names. */
__typeof__(nq_definitions) released_definitions __asm__("__real_nq_definitions");
__typeof__(nq_definitions) played_definitions __asm__("__wrap_nq_definitions");

static bool is_later_release;

/* Any other units with the same total will do, so these are the join engine's. */
static nq_status open_later(nq_opening with, nq_sum **sum)
{
    const nq_definition *join = released_definitions();
    while (join->engine != NQ_ENGINE_JOIN)
        join++;
    nq_status status = join->open(with, sum);
    if (status == NQ_OK)
        (*sum)->definition = "search/10";
    return status;
}

const nq_definition *played_definitions(void)
{
    static nq_definition table[32] = {
        {"search/10", NQ_KIND_ALL, NQ_ENGINE_SEARCH, .open = open_later}};
    for (size_t i = 0; i + 2 < COUNT_OF(table) && released_definitions()[i].name; i++)
        table[i + 1] = released_definitions()[i];
    return is_later_release ? table : released_definitions();
}

static void every_definition_gives_its_own_name(UNUSED_STATE)
{
    nq_problem problem = nq_problem_empty_board(8);
    for (const nq_definition *row = released_definitions(); row->name; row++) {
        nq_sum *sum;
        assert_int_equal(
            row->open((nq_opening){&problem, NQ_KERNEL_PORTABLE, {1 << 20}, NULL}, &sum), NQ_OK);
        assert_string_equal(sum->definition, row->name);
        sum_close(sum);
    }
}

static void a_slow_opening_can_be_cancelled(UNUSED_STATE)
{
    nq_cancel cancel = {0};
    nq_cancel_request(&cancel);
    nq_request request = NQ_REQUEST_INIT;
    request.size = 31;
    nq_options options = NQ_OPTIONS_INIT;
    options.cancel = &cancel;
    nq_job job;
    nq_error error;
    assert_int_equal(nq_job_prepare(&job, &request, &options, &error), NQ_OK);
    assert_int_equal(nq_job_open(&job, NULL, &error), NQ_CANCELLED);
    nq_job_close(&job);
}

static void every_self_check_finds_solutions(UNUSED_STATE)
{
    for (const nq_definition *row = released_definitions(); row->name; row++) {
        nq_sum *sum;
        if (row->kind != NQ_KIND_ALL)
            continue;
        assert_int_equal(row->open_for_check(NQ_KERNEL_PORTABLE, &sum), NQ_OK);
        assert_string_equal(sum->definition, row->name);
        assert_true(total_of(sum, false) > 100);
    }
}

static void check_both_releases(nq_kind kind, const char *old_file, const char *new_file)
{
    nq_error error;
    is_later_release = false;
    assert_int_equal(count_into(old_file, kind, 1, NULL), NQ_SHARD_DONE);

    is_later_release = true;
    assert_int_equal(count_into(new_file, kind, 2, NULL), NQ_SHARD_DONE);
    assert_int_equal(count_into(old_file, kind, 0, NULL), NQ_OK);
    assert_int_equal(count_into(new_file, kind, 0, NULL), NQ_OK);
    nq_audit_request audit = {sizeof audit, old_file, .sample = 1000};
    nq_audit_result audited = {.struct_size = sizeof audited};
    assert_int_equal(nq_audit(&audit, NULL, &audited, NULL), NQ_OK);
    const char *both[] = {old_file, new_file};
    nq_result result = {.struct_size = sizeof result};
    assert_int_equal(nq_merge(both, 1, NULL, NULL, &result, NULL), NQ_OK);
    assert_int_equal(nq_merge(both, 2, NULL, NULL, &result, &error), NQ_ERROR_UNSUPPORTED);
    assert_contains(error.message, "search/10");

    is_later_release = false;
    assert_int_equal(count_into(old_file, kind, 0, NULL), NQ_OK);
    assert_int_equal(count_into(new_file, kind, 0, &error), NQ_ERROR_UNSUPPORTED);
    assert_contains(error.message, "does not know the definition");
    assert_contains(error.message, "search/10");
}

static void a_checkpoint_keeps_the_definition_that_it_names(UNUSED_STATE)
{
    check_both_releases(NQ_KIND_ALL, "old.db", "new.db");
    check_both_releases(NQ_KIND_DISTINCT, "old-distinct.db", "new-distinct.db");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_definition_gives_its_own_name),
        cmocka_unit_test(a_slow_opening_can_be_cancelled),
        cmocka_unit_test(every_self_check_finds_solutions),
        TEST_IN_SCRATCH_FOLDER(a_checkpoint_keeps_the_definition_that_it_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
