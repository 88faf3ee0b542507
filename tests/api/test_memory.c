/* Every call that starts threads first asks whether they fit. The linker replaces the answer. */
#include "nqueens.h"
#include "support/scratch_folder.h"

static uint64_t available_mebibytes;

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's name for it */
uint64_t __wrap_nq_system_memory(const char *root __attribute__((unused)))
{
    return available_mebibytes << 20;
}

static bool count_board(const uint8_t *columns, int size, void *context)
{
    (void)columns, (void)size;
    ++*(uint64_t *)context;
    return true;
}

static nq_status list(int size, int threads, uint64_t *boards, nq_error *error)
{
    nq_request request = {.struct_size = sizeof request, .size = size};
    nq_options options = {.struct_size = sizeof options, .threads = threads};
    *boards = 0;
    return nq_list(&request, &options, count_board, boards, error);
}

static void assert_room_for(const nq_error *error, const char *threads)
{
    const char *verb = strstr(error->message, "available hold ");
    assert_non_null(verb);
    assert_string_equal(verb + strlen("available hold "), threads);
}

static void a_listing_says_how_many_threads_would_fit(UNUSED_STATE)
{
    static const char *const room[] = {"not even one thread", "only 1 thread", "only 2 threads"};
    for (size_t i = 0; i < COUNT_OF(room); i++) {
        available_mebibytes = 10 * i + 1;
        uint64_t boards;
        nq_error error;
        assert_int_equal(list(14, 3, &boards, &error), NQ_ERROR_MEMORY);
        assert_room_for(&error, room[i]);
        assert_int_equal(boards, 0);
    }
}

static void a_listing_does_without_what_it_need_not_have(UNUSED_STATE)
{
    uint64_t boards;
    available_mebibytes = 21;
    assert_int_equal(list(14, 2, &boards, NULL), NQ_OK);
    assert_int_equal(boards, 365596);
    available_mebibytes = 1;
    assert_int_equal(list(8, 16, &boards, NULL), NQ_OK);
    assert_int_equal(boards, 92);
}

static void counts_estimates_and_burn_ins_are_refused(UNUSED_STATE)
{
    available_mebibytes = 1;
    nq_request request = {.struct_size = sizeof request, .size = 18};
    nq_result result = {.struct_size = sizeof result};
    nq_estimate_result estimate = {.struct_size = sizeof estimate};
    assert_int_equal(nq_count(&request, NULL, &result, NULL), NQ_ERROR_MEMORY);
    assert_int_equal(nq_estimate(&request, NULL, 1, 0, &estimate, NULL), NQ_ERROR_MEMORY);
    assert_int_equal(nq_burn_in(&request, NULL, 0.01, &result, NULL), NQ_ERROR_MEMORY);
}

static void an_audit_is_refused_by_what_its_recounts_need(UNUSED_STATE)
{
    available_mebibytes = 1 << 20;
    nq_request request = {.struct_size = sizeof request, .size = 20, .kind = NQ_KIND_DISTINCT};
    nq_long_run shard = {
        .struct_size = sizeof shard, .checkpoint = "q.db", .shard = 1, .shard_count = 100};
    nq_result result = NQ_RESULT_INIT;
    assert_int_equal(nq_count_long(&request, NULL, &shard, &result, NULL), NQ_SHARD_DONE);

    available_mebibytes = 1; /* a recount of size 20 takes just under half of that */
    nq_audit_request audit = {.struct_size = sizeof audit, .checkpoint = "q.db", .sample = 3};
    nq_options options = {.struct_size = sizeof options, .threads = 3};
    nq_audit_result audited = NQ_AUDIT_RESULT_INIT;
    nq_error error;
    assert_int_equal(nq_audit(&audit, &options, &audited, &error), NQ_ERROR_MEMORY);
    assert_room_for(&error, "only 2 threads");
    audit.sample = 1;
    assert_int_equal(nq_audit(&audit, &options, &audited, NULL), NQ_OK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_listing_says_how_many_threads_would_fit),
        cmocka_unit_test(a_listing_does_without_what_it_need_not_have),
        cmocka_unit_test(counts_estimates_and_burn_ins_are_refused),
        TEST_IN_SCRATCH_FOLDER(an_audit_is_refused_by_what_its_recounts_need),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
