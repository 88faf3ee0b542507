/* What release 1.2 added for definitions, keys, lists of shards and pieces. */
#include <stdio.h>
#include <stdlib.h>

#include "client.h"

enum { SIZE = 14, SOLUTIONS = 365596, SHARDS = 4, MOST_UNITS = 1000 };

static const char *const files[] = {"join-1.db", "join-2.db", "shards.db", "key.db"};
static const char *const definitions[] = {"join/1", "join/2"};
static char folder[] = "/tmp/nqueens-test-XXXXXX";

/* The units of join/2, as its whole count has stored them. */
static struct {
    uint64_t value;
    uint32_t key;
} units[MOST_UNITS];
static uint64_t unit_count;

static nq_request *job_of(const char *definition)
{
    return SIZED(nq_request, .size = SIZE, .definition = definition);
}

static nq_options *one_thread(void)
{
    return SIZED(nq_options, .threads = 1, .kernel = NQ_KERNEL_PORTABLE);
}

static bool keep_unit(const nq_stored_unit *unit, void *context)
{
    (void)context;
    assert_true(unit->unit == unit_count && unit_count < MOST_UNITS);
    assert_true(unit->has_key && !unit->fails_weight && unit->weight >= 1);
    assert_true(unit->white_rows == 0 && unit->turns == 0);
    if (unit->value.low) {
        assert_true(unit->even_columns.count && unit->even_columns.sets[0] < 1 << SIZE / 2);
        assert_true(unit->odd_columns.count && unit->odd_columns.sets[0] < 1 << SIZE / 2);
    }
    units[unit_count].key = unit->key;
    units[unit_count++].value = unit->value.low;
    return true;
}

static int count_by_both_definitions(UNUSED_STATE)
{
    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder), 0);
    for (int i = 0; i < 2; i++) {
        nq_result *result = SIZED(nq_result);
        assert_int_equal(nq_count_long(job_of(definitions[i]), one_thread(),
                                       SIZED(nq_long_run, .checkpoint = files[i]), result, NULL),
                         NQ_OK);
        assert_total(result->solutions, SOLUTIONS);
        assert_string_equal(result->definition, definitions[i]);
    }
    assert_int_equal(nq_stored_units(&files[1], 1, keep_unit, NULL, NULL), NQ_OK);
    return 0;
}

static int remove_folder(UNUSED_STATE)
{
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        remove(files[i]);
    return remove(folder);
}

static void see_file(const nq_stored_file *file, void *context)
{
    (void)context;
    assert_string_equal(file->path, files[1]);
    assert_false(file->holds_findings);
}

static bool add_unit(const nq_stored_unit *unit, void *context)
{
    *(uint64_t *)context += unit->value.low;
    return true;
}

static void a_review_gives_the_definition_the_units_and_the_checks(UNUSED_STATE)
{
    uint64_t total = 0;
    nq_review_request *review = SIZED(nq_review_request, .paths = &files[1], .path_count = 1,
                                      .on_file = see_file, .context = &total, .on_unit = add_unit);
    nq_summary *summary =
        SIZED(nq_summary, .fraction_confirmed_across_hosts = 1, .units_failing_weight = 1);
    assert_int_equal(nq_review(review, SIZED(nq_request), summary, SIZED(nq_result), NULL), NQ_OK);
    assert_int_equal(total, SOLUTIONS);
    assert_string_equal(summary->definition, "join/2");
    assert_int_equal(summary->burnside, NQ_CHECK_MATCH);
    assert_true(summary->fraction_confirmed_across_hosts == 0);
    assert_int_equal(summary->units_failing_weight, 0);
}

static void see_difference(const nq_differing_key *key, void *context)
{
    (void)context;
    fail_msg("key %x differs", (unsigned)key->key);
}

static void a_key_has_one_subtotal_under_both_definitions(UNUSED_STATE)
{
    uint64_t subtotal = 0;
    for (uint64_t i = 0; i < unit_count; i++)
        subtotal += units[i].key == units[0].key ? units[i].value : 0;
    nq_long_run *run =
        SIZED(nq_long_run, .checkpoint = files[3], .has_key = true, .key = units[0].key);
    nq_result *result = SIZED(nq_result);
    assert_int_equal(nq_count_long(job_of("join/1"), one_thread(), run, result, NULL), NQ_OK);
    assert_total(result->solutions, subtotal);

    const char *const paths[] = {files[1], files[3]};
    nq_key_comparison *compared = SIZED(nq_key_comparison, .keys_differing = 1);
    assert_int_equal(nq_compare_keys(paths, 2, see_difference, NULL, compared, NULL), NQ_OK);
    assert_string_equal(compared->definitions[0], "join/2");
    assert_string_equal(compared->definitions[1], "join/1");
    assert_true(compared->keys_total > 1 && compared->keys_compared == 1);
    assert_int_equal(compared->keys_differing, 0);
    assert_total(compared->solutions_confirmed, subtotal);
}

static void see_shard_left(int shard, bool is_begun, void *context)
{
    assert_false(is_begun);
    *(unsigned *)context |= 1u << shard;
}

static void a_plan_takes_the_shards_that_a_run_has_left(UNUSED_STATE)
{
    nq_long_run *run = SIZED(nq_long_run, .checkpoint = files[2], .shard_count = SHARDS,
                             .shards = (nq_unit_range[]){{1, 1}, {3, 4}}, .shard_range_count = 2);
    assert_int_equal(nq_count_long(job_of("join/2"), one_thread(), run, SIZED(nq_result), NULL),
                     NQ_SHARD_DONE);
    nq_shard_size *second = SIZED(nq_shard_size);
    assert_int_equal(nq_measure_shard(job_of("join/2"), NULL, 2, SHARDS, second, NULL), NQ_OK);

    unsigned left = 0;
    nq_begun_count *begun = SIZED(nq_begun_count, .paths = &files[2], .path_count = 1,
                                  .on_shard = see_shard_left, .context = &left);
    nq_estimate_result *estimate = SIZED(nq_estimate_result);
    nq_plan_result *plan = SIZED(nq_plan_result);
    assert_int_equal(nq_plan_rest(job_of(NULL), one_thread(), SIZED(nq_nodes, .count = 1), begun,
                                  3600, 0, estimate, plan, NULL),
                     NQ_OK);
    assert_string_equal(estimate->definition, "join/2");
    assert_true(plan->shards == SHARDS && left == 1u << 2);
    assert_int_equal(plan->units_left, second->units);
}

static int shards_planned(int shards_each, int most_shards)
{
    nq_nodes *nodes = SIZED(nq_nodes, .count = 2, .threads = 1, .shards_each = shards_each,
                            .most_shards = most_shards);
    nq_plan_result *plan = SIZED(nq_plan_result);
    assert_int_equal(nq_plan(SIZED(nq_request, .size = 12, .definition = "search/1"), one_thread(),
                             nodes, 3600, 0, SIZED(nq_estimate_result), plan, NULL),
                     NQ_OK);
    return plan->shards;
}

static void a_plan_keeps_to_the_bounds_on_its_shards(UNUSED_STATE)
{
    assert_int_equal(shards_planned(3, 0), 6);
    assert_int_equal(shards_planned(3, 4), 4);
}

typedef struct audit_seen {
    uint64_t pieces, sum;
    int changed_files;
} audit_seen;

static void see_piece(const nq_piece *piece, void *context)
{
    audit_seen *seen = context;
    assert_true(piece->unit == 0 && piece->even_columns < 1 << SIZE / 2);
    assert_true(0 <= piece->row_turn && piece->row_turn < SIZE);
    assert_true(0 <= piece->column_turn && piece->column_turn < SIZE);
    seen->pieces++;
    seen->sum += piece->value.low;
}

static void see_change(const nq_stored_file *file, void *context)
{
    see_file(file, NULL);
    ((audit_seen *)context)->changed_files++;
}

static void an_audit_takes_a_unit_in_pieces_or_whole(UNUSED_STATE)
{
    audit_seen seen = {0};
    nq_audit_request *audit =
        SIZED(nq_audit_request, .checkpoint = files[1], .context = &seen, .on_change = see_change,
              .units = &(nq_unit_range){0, 0}, .unit_range_count = 1, .on_piece = see_piece);
    nq_audit_result *audited = SIZED(nq_audit_result);
    assert_int_equal(nq_audit(audit, one_thread(), audited, NULL), NQ_OK);
    assert_true(seen.sum == units[0].value && seen.changed_files == 0);
    assert_true(audited->pieces == seen.pieces && audited->pieces_checked >= 1);

    audit->on_piece = NULL;
    audit->whole = audit->record = true;
    assert_int_equal(nq_audit(audit, one_thread(), audited, NULL), NQ_OK);
    assert_true(audited->pieces == 0 && audited->units_recorded == 1 && seen.changed_files == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_review_gives_the_definition_the_units_and_the_checks),
        cmocka_unit_test(a_key_has_one_subtotal_under_both_definitions),
        cmocka_unit_test(a_plan_takes_the_shards_that_a_run_has_left),
        cmocka_unit_test(a_plan_keeps_to_the_bounds_on_its_shards),
        cmocka_unit_test(an_audit_takes_a_unit_in_pieces_or_whole),
    };
    return cmocka_run_group_tests(tests, count_by_both_definitions, remove_folder);
}
