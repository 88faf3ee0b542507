/* The estimator on recorded units and a simulated clock, so that nothing depends on real time. */
#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "estimate/coverage.h"
#include "estimate/sampler.h"
#include "job/job.h"
#include "platform/system.h"
#include "simd/isa.h"
#include "support/fake_sum.h"
#include "support/testing.h"

enum { COLD_SLOWDOWN = 5 };

/* A real sum's batches and values. A unit takes a time that grows with its value, and several times
 * that unless it follows its predecessor. */
typedef struct recording {
    nq_sum sum;
    nq_sum *real;
    nq_u128 *values;
    double truth[QUANTITY_COUNT];
} recording;

static double warm_seconds(nq_u128 value)
{
    return 10 + sqrt((double)value);
}

static nq_batch recorded_batch(const nq_sum *sum, uint64_t index)
{
    const nq_sum *real = ((const recording *)sum)->real;
    return sum_batch(real, index);
}

static nq_status recorded_count(const nq_sum *sum, void *scratch, const nq_assignment *assignment,
                                nq_u128 *value)
{
    uint64_t *warm_unit = scratch;
    bool shares_set_up = sum->batch_count < sum->unit_count;
    *value = ((const recording *)sum)->values[assignment->unit];
    simulated_now += warm_seconds(*value) *
                     (shares_set_up && assignment->unit != *warm_unit ? COLD_SLOWDOWN : 1);
    *warm_unit = (assignment->unit + 1) % sum->unit_count;
    return NQ_OK;
}

static recording record(nq_engine engine, nq_problem problem, nq_kind kind)
{
    static const nq_sum_methods methods = {recorded_batch, recorded_count, fake_recount,
                                           fake_close};
    nq_job job = {.request.kind = kind,
                  .problem = problem,
                  .engine = engine,
                  .kernel = nq_isa_best(),
                  .caches = nq_topology_caches(NULL)};
    assert_int_equal(nq_job_open(&job, NULL, NULL), NQ_OK);
    nq_sum *real = job.sum;
    recording tape = {
        .sum = *real, .real = real, .values = calloc(real->unit_count, sizeof(nq_u128))};
    tape.sum.methods = &methods;

    void *scratch = nq_system_map(real->scratch_bytes, false);
    nq_stop_flag never = false;
    for (uint64_t unit = 0; unit < real->unit_count; unit++) {
        assert_int_equal(sum_count_unit(real, scratch, unit, &never, &tape.values[unit]), NQ_OK);
        tape.truth[SAMPLE_VALUE] += (double)tape.values[unit];
        tape.truth[SAMPLE_SECONDS] += warm_seconds(tape.values[unit]);
    }
    nq_system_unmap(scratch, real->scratch_bytes);
    return tape;
}

static void erase(recording *tape)
{
    sum_close(tape->real);
    free(tape->values);
}

static void intervals_cover_the_truth(UNUSED_STATE)
{
    nq_problem completion = nq_problem_empty_board(15);
    nq_problem_fix_queen(&completion, 2, 5);
    recording tapes[] = {
        record(NQ_ENGINE_JOIN, nq_problem_empty_board(15), NQ_KIND_ALL),
        record(NQ_ENGINE_JOIN, nq_problem_empty_board(16), NQ_KIND_ALL),
        record(NQ_ENGINE_JOIN, nq_problem_empty_board(16), NQ_KIND_DISTINCT),
        record(NQ_ENGINE_JOIN, completion, NQ_KIND_ALL),
        record(NQ_ENGINE_SEARCH, nq_problem_empty_board(14), NQ_KIND_ALL),
        record(NQ_ENGINE_SEARCH, completion, NQ_KIND_ALL),
    };
    for (recording *tape = tapes; tape < tapes + COUNT_OF(tapes); tape++) {
        nq_ring ring;
        nq_ring_make(&ring, &tape->sum, simulated_clock);
        double costliest = 0;
        for (uint64_t index = 0; index < tape->sum.batch_count; index++) {
            nq_batch batch = recorded_batch(&tape->sum, index);
            costliest = fmax(costliest, (double)batch.cost / batch.unit_count);
        }
        for (size_t count = NQ_SOUND_SAMPLES; count <= MOST_SAMPLES; count = 2 * count + 1) {
            check_coverage(&ring, 1, count, SAMPLE_VALUE, tape->truth[SAMPLE_VALUE]);
            /* Wide enough that the cold unit always lies in the warm-up. */
            check_coverage(&ring, 2 * costliest, count, SAMPLE_SECONDS,
                           tape->truth[SAMPLE_SECONDS]);
        }
        erase(tape);
    }
}

static void units_without_a_warm_up_are_marked_cold(UNUSED_STATE)
{
    recording tape = record(NQ_ENGINE_JOIN, nq_problem_empty_board(13), NQ_KIND_ALL);
    nq_ring ring;
    nq_ring_make(&ring, &tape.sum, simulated_clock);
    nq_sample samples[MOST_SAMPLES];
    draw(&ring, 1, 1, MOST_SAMPLES, samples);
    double seconds = nq_strata_figure(samples, MOST_SAMPLES, SAMPLE_SECONDS).value;
    assert_true(seconds > (COLD_SLOWDOWN - 1) * tape.truth[SAMPLE_SECONDS]);
    assert_true(nq_strata_figure(samples, MOST_SAMPLES, SAMPLE_COLD_SECONDS).value > 0.8 * seconds);
    erase(&tape);
}

/* More batches than marks, and totals beyond 2^64. */
static void a_window_round_the_ring_is_exact(UNUSED_STATE)
{
    fake_sum fake = make_fake_sum(3 * RING_MARKS + 5, 3, 1000);
    fake.base = (nq_u128)1 << 52;
    double units = (double)fake.sum.unit_count, truth = units * (0x1p52 + (units - 1) / 2);
    nq_ring ring;
    nq_ring_make(&ring, &fake.sum, simulated_clock);
    const uint64_t places[] = {0, UINT64_MAX / 3, UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        nq_sample sample;
        nq_u128 scratch;
        nq_stop_flag never = false;
        assert_int_equal(nq_ring_sample(&ring, places[i], ring.length, &scratch, &never, &sample),
                         NQ_OK);
        assert_true(fabs(sample.projection[SAMPLE_VALUE] / truth - 1) < 1e-7);
    }
}

static void every_stratum_gets_one_place(UNUSED_STATE)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        uint64_t strata = 0;
        for (uint64_t index = 0; index < 64; index++)
            strata |= UINT64_C(1) << (nq_strata_place(seed, index) >> 58);
        assert_int_equal(strata, UINT64_MAX);
        assert_int_not_equal(nq_strata_place(seed, 0), nq_strata_place(seed + 1, 0));
    }
}

static void the_deadline_stops_endless_units(UNUSED_STATE)
{
    fake_sum fake = make_fake_sum(100, 1, 1000);
    fake.endless_from = 0;
    nq_sampling sampling = {.start = wall_seconds(), .deadline = wall_seconds() + 0.05};
    nq_estimate_result estimate;
    bool affordable;
    assert_int_equal(nq_sample_sum(&fake.sum, &(nq_team_spec){.threads = 3}, &(nq_options){0},
                                   sampling, &estimate, &affordable, NULL),
                     NQ_OK);
    assert_false(affordable);
    assert_int_equal(estimate.basis, NQ_BASIS_FEW_SAMPLES);
    assert_true(isnan(estimate.solutions.value) && isnan(estimate.seconds.high));
}

/* Each unit is said to take 100 s, and none ends to show otherwise. */
static void an_unsound_estimate_names_a_budget(UNUSED_STATE)
{
    fake_sum fake = make_fake_sum(1, 1000, UINT64_C(100000000000000));
    fake.endless_from = 0;
    const uint32_t rehearsals[] = {0, 10};
    for (size_t i = 0; i < COUNT_OF(rehearsals); i++) {
        fake.sum.most_parts = fake.sum.most_rehearsals = rehearsals[i];
        nq_sampling sampling = {.start = wall_seconds(), .deadline = wall_seconds() + 0.01};
        nq_estimate_result estimate;
        bool affordable;
        assert_int_equal(nq_sample_sum(&fake.sum, &(nq_team_spec){.threads = 2}, &(nq_options){0},
                                       sampling, &estimate, &affordable, NULL),
                         NQ_OK);
        double least = NQ_SOUND_SAMPLES * 100 / fmax(rehearsals[i], 1) / 2;
        assert_true(estimate.needed_budget_seconds > least);
        assert_true(estimate.needed_budget_seconds < 2 * least);
    }
}

static void bad_budgets_are_refused(UNUSED_STATE)
{
    const double budgets[] = {0, -1, NAN, INFINITY};
    nq_request request = {.struct_size = sizeof request, .size = 8};
    nq_estimate_result estimate = {.struct_size = sizeof estimate};
    for (size_t i = 0; i < COUNT_OF(budgets); i++)
        assert_int_equal(nq_estimate(&request, NULL, budgets[i], 0, &estimate, NULL),
                         NQ_ERROR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_cover_the_truth),
        cmocka_unit_test(units_without_a_warm_up_are_marked_cold),
        cmocka_unit_test(a_window_round_the_ring_is_exact),
        cmocka_unit_test(every_stratum_gets_one_place),
        cmocka_unit_test(the_deadline_stops_endless_units),
        cmocka_unit_test(an_unsound_estimate_names_a_budget),
        cmocka_unit_test(bad_budgets_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
