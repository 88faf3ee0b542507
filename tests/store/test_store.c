#include <math.h>

#include "schedule/runner.h"
#include "store/block.h"
#include "store/recorder.h"
#include "sum/shards.h"
#include "sum/view.h"
#include "support/fake_sum.h"
#include "support/testing.h"

static const nq_options no_options;

static nq_ranges ranges_of(uint64_t bits)
{
    nq_ranges set = {0};
    for (uint64_t unit = 0; unit < 64; unit++)
        if (bits >> unit & 1)
            assert_int_equal(nq_ranges_append(&set, unit, unit + 1), NQ_OK);
    return set;
}

static void assert_ranges_are(nq_ranges *set, uint64_t bits)
{
    assert_int_equal(nq_ranges_size(set), __builtin_popcountll(bits));
    assert_int_equal(set->count, __builtin_popcountll(bits & ~(bits << 1)));
    for (uint64_t unit = 0; unit < 62; unit++)
        assert_int_equal(nq_ranges_cover(set, unit, unit + 2), (bits >> unit & 3) == 3);
    nq_ranges_free(set);
}

/* Runs of ones and of zeros, of all lengths. */
static uint64_t next_bits(uint64_t *state)
{
    *state = *state * UINT64_C(6364136223846793005) + 1;
    uint64_t bits = *state ^ *state >> 29;
    return bits & 1 ? bits | bits << 1 | bits << 2 : bits & bits >> 1;
}

static void ranges_act_as_sets(UNUSED_STATE)
{
    for (uint64_t seed = 1, round = 0; round < 500; round++) {
        uint64_t a = next_bits(&seed), b = next_bits(&seed);
        nq_ranges sum = ranges_of(a), difference = ranges_of(a), other = ranges_of(b);
        assert_int_equal(nq_ranges_add(&sum, &other), NQ_OK);
        assert_int_equal(nq_ranges_remove(&difference, &other), NQ_OK);
        assert_ranges_are(&sum, a | b);
        assert_ranges_are(&difference, a & ~b);
        assert_ranges_are(&other, b);
    }
}

static void a_view_adds_up_just_its_units(UNUSED_STATE)
{
    for (uint64_t seed = 2, round = 0; round < 100; round++) {
        uint64_t bits = round ? next_bits(&seed) : 0;
        uint32_t batch_size = 1U << round % 7;
        fake_sum fake = make_fake_sum(64 / batch_size, batch_size, 1 + round % 2 * 1000);
        fake.base = UINT64_MAX;
        nq_u128 expected = 0;
        for (int unit = 0; unit < 64; unit++)
            expected += bits >> unit & 1 ? fake.base + unit : 0;

        nq_ranges units = ranges_of(bits);
        nq_sum *view = NULL;
        nq_run_report report;
        nq_monitor monitor = nq_monitor_start(&no_options, 0);
        assert_int_equal(nq_view_open(&fake.sum, &units, &view), NQ_OK);
        assert_int_equal(nq_run_sum(view, &(nq_team_spec){.threads = 2}, &monitor, &report, NULL),
                         NQ_OK);
        assert_u128_equal(report.total, expected);
        sum_close(view);
        nq_ranges_free(&units);
    }
}

typedef struct shard_extremes {
    double cost_error; /* relative to an equal share */
    uint64_t units;
} shard_extremes;

/* Checks that the shards hold every unit once. */
static shard_extremes check_shards(const nq_sum *sum, int shard_count)
{
    shard_extremes most = {0};
    nq_ranges all = {0};
    uint64_t units = 0;
    for (int shard = 1; shard <= shard_count; shard++) {
        nq_ranges own = {0};
        double cost;
        assert_int_equal(nq_shard_units(sum, shard, shard_count, &own), NQ_OK);
        assert_int_equal(nq_cost_of_units(sum, &own, &cost), NQ_OK);
        most.cost_error =
            fmax(most.cost_error, fabs(cost * shard_count / (double)nq_sum_cost(sum) - 1));
        if (nq_ranges_size(&own) > most.units)
            most.units = nq_ranges_size(&own);
        units += nq_ranges_size(&own);
        assert_int_equal(nq_ranges_add(&all, &own), NQ_OK);
        nq_ranges_free(&own);
    }
    assert_int_equal(units, sum->unit_count);
    assert_true(nq_ranges_cover(&all, 0, sum->unit_count));
    nq_ranges_free(&all);
    return most;
}

static void shards_are_a_partition_of_equal_cost(UNUSED_STATE)
{
    fake_sum few = make_fake_sum(3, 2, 1000), many = make_fake_sum(1000, 8, 1000);
    fake_sum vast = make_fake_sum(50000, 3000, UINT64_MAX / 50000);
    /* Each of these six units costs more than a share, so none may have company. */
    assert_int_equal(check_shards(&few.sum, 20).units, 1);
    assert_true(check_shards(&many.sum, 1).cost_error <= 0.001);
    assert_true(check_shards(&many.sum, 16).cost_error <= 0.03);
    assert_true(check_shards(&vast.sum, 7).cost_error <= 0.001);
}

static void blocks_keep_every_bit(UNUSED_STATE)
{
    static nq_stored_block block, again;
    static uint8_t bytes[MAX_PACKED_BYTES + 1];
    for (int widest = 0; widest < 2; widest++) {
        for (int i = 0; i < BLOCK_UNITS; i++) {
            block.runs[i] = widest ? UINT32_MAX : (uint32_t)(i % 3 * i);
            block.values[i] = block.runs[i] ? ~(nq_u128)0 >> (widest ? 0 : i % 128) : 0;
        }
        size_t size = nq_block_pack(&block, bytes);
        assert_true(size <= MAX_PACKED_BYTES);
        assert_true(nq_block_unpack(&again, bytes, size));
        assert_memory_equal(again.runs, block.runs, sizeof block.runs);
        assert_memory_equal(again.values, block.values, sizeof block.values);
        assert_false(nq_block_unpack(&again, bytes, size - 1));
        assert_false(nq_block_unpack(&again, bytes, size + 1));
    }
}

static void a_failed_save_leaves_its_units_for_the_next(UNUSED_STATE)
{
    fake_sum fake = make_fake_sum(8, 8, 1000);
    nq_job_identity job = {.request.engine = NQ_ENGINE_SEARCH, .unit_count = fake.sum.unit_count};
    nq_checkpoint *file = NULL;
    assert_int_equal(nq_checkpoint_open("a test", ACCESS_TEMPORARY, &file, NULL), NQ_OK);
    assert_int_equal(nq_checkpoint_create(file, &job, NULL), NQ_OK);
    nq_ranges units = ranges_of(UINT64_MAX), done = {0};
    nq_sum *work = NULL;
    assert_int_equal(nq_view_open(&fake.sum, &units, &work), NQ_OK);
    nq_run_state run;
    nq_monitor monitor = nq_monitor_start(&no_options, 0);
    nq_state_open(&run, work, 1, true, &monitor);
    assert_int_equal(nq_state_record(&run, &(nq_finished){.unit = 5, .value = 77}), NQ_OK);
    nq_recorder recorder = {file, &run, &(nq_run_record){0}, 0};

    const char *fault =
        "CREATE TRIGGER fault BEFORE INSERT ON blocks BEGIN SELECT RAISE(ABORT, ''); END";
    assert_int_equal(nq_database_execute(&file->db, fault, NULL), NQ_OK);
    assert_int_equal(nq_recorder_save(&recorder, NULL), NQ_ERROR_FILE);
    assert_int_equal(nq_database_execute(&file->db, "DROP TRIGGER fault", NULL), NQ_OK);
    assert_int_equal(nq_recorder_save(&recorder, NULL), NQ_OK);

    nq_u128 total;
    assert_int_equal(nq_checkpoint_contents(file, &done, &total, NULL), NQ_OK);
    assert_u128_equal(total, 77);
    assert_ranges_are(&done, 1 << 5);
    nq_state_close(&run);
    sum_close(work);
    nq_ranges_free(&units);
    nq_checkpoint_close(file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_act_as_sets),
        cmocka_unit_test(a_view_adds_up_just_its_units),
        cmocka_unit_test(shards_are_a_partition_of_equal_cost),
        cmocka_unit_test(blocks_keep_every_bit),
        cmocka_unit_test(a_failed_save_leaves_its_units_for_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
