/* Holds join/2 against plain enumeration and against join/1, and both definitions' pieces against
 * plain enumeration. */
#include "count/pieces.h"
#include "join/tiles/tiles.h"
#include "support.h"

DEFINE_KERNELS_TO_TEST(nq_star_kernels, star_kernels_to_test)

static const nq_star_kernels *best_star_kernels(void)
{
    return nq_star_kernels_for(nq_isa_best());
}

static counter open_stars(const nq_star_kernels *kernels, nq_join_tuning tuning)
{
    counter c = {0};
    assert_int_equal(nq_tiles_open(tuning.size, kernels, tuning, NULL, &c.sum), NQ_OK);
    c.memory = calloc(c.sum->scratch_bytes + 64, 1);
    assert_non_null(c.memory);
    return c;
}

static counter open_rows(int size)
{
    const nq_problem board = nq_problem_empty_board(size);
    return open_counter(&board, best_kernels(), usual_tuning(size));
}

static uint64_t total_of_run(counter c, nq_unit_run run)
{
    uint64_t sum = 0;
    for (uint64_t i = 0; i < run.count; i++)
        sum += unit_value(c, run.first + i * run.step);
    return sum;
}

static void check_total(const nq_star_kernels *kernels, nq_join_tuning tuning)
{
    counter c = open_stars(kernels, tuning);
    const uint64_t count = total_of_run(c, (nq_unit_run){0, c.sum->unit_count, 1});
    assert_int_equal(nq_published_check(tuning.size, NQ_KIND_ALL, count), NQ_CHECK_MATCH);
    close_counter(c);
}

static void totals_are_the_published_counts(void **state)
{
    (void)state;
    for (int size = 0; size <= 17; size++)
        check_total(best_star_kernels(), usual_tuning(size));
    for (int kernel = 0; star_kernels_to_test(kernel); kernel++)
        check_total(star_kernels_to_test(kernel), usual_tuning(14));
}

/* The paths of large boards: many batches, batches that outgrow the queues, looking ahead, spot
 * checks, and too few strips for all the turns of a growth. */
static nq_join_tuning strained_tuning(int size, int path)
{
    nq_join_tuning tuning = usual_tuning(size);
    tuning.star.batch_states = path % 2 ? 2000 : 1 << 30;
    tuning.star.queued_states = 8192;
    tuning.star.bucket_states = 128;
    tuning.star.page_states = FEWEST_PAGE_STATES;
    tuning.star.lookahead_from_excess = path < 2 ? -NQ_MAX_SIZE : NQ_MAX_SIZE;
    tuning.spot_checks_from_size = 0;
    tuning.budget_bytes = 0;
    return tuning;
}

static void units_match_enumeration(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (int size = 14; size <= 19; size++) {
        counter reference = open_stars(best_star_kernels(), usual_tuning(size));
        for (int sample = 0; sample < (size % 2 ? 4 : 2); sample++) {
            const uint64_t unit = next_random(&seed) % reference.sum->unit_count;
            const uint64_t expected = recounted_value(reference, unit);
            for (int kernel = 0; star_kernels_to_test(kernel); kernel++) {
                counter c = open_stars(star_kernels_to_test(kernel),
                                       strained_tuning(size, (sample + kernel) % 4));
                assert_int_equal(unit_value(c, unit), expected);
                close_counter(c);
            }
            for (uint32_t parts = 2; parts < 100; parts = 3 * parts + 1)
                assert_int_equal(value_in_parts(reference, unit, parts), expected);
        }
        close_counter(reference);
    }
}

static void each_key_has_the_same_subtotal_under_both_definitions(void **state)
{
    const int largest = *(const int *)*state > 23 ? 21 : 18;
    for (int size = 0; size <= largest; size++) {
        counter stars = open_stars(best_star_kernels(), usual_tuning(size)), rows = open_rows(size);
        uint64_t units = 0;
        for (uint32_t key = 0; key <= first_bits(half_width(size, EVEN)); key++) {
            const nq_unit_run ours = stars.sum->units_of_key(stars.sum, key);
            const nq_unit_run theirs = rows.sum->units_of_key(rows.sum, key);
            assert_int_equal(ours.count > 0, theirs.count > 0);
            assert_int_equal(total_of_run(stars, ours), total_of_run(rows, theirs));
            units += ours.count;
        }
        assert_int_equal(units, stars.sum->unit_count);
        close_counter(stars);
        close_counter(rows);
    }
}

/* Counts a part of the unit, and recounts at most so many of its pieces. Returns their sum. Those
 * that the part leaves at 0 are passed over, unless it is the whole unit. */
static uint64_t check_pieces(counter c, nq_assignment part, int most_checks)
{
    const uint64_t count = sum_piece_count(c.sum, part.unit);
    nq_u128 value, sum = 0, checked = 0;
    part.stop = &never;
    part.pieces = calloc(count + 1, sizeof *part.pieces);
    assert_non_null(part.pieces);
    assert_int_equal(try_part(c, part, &value), NQ_OK);
    for (uint64_t i = 0; i < count; i++) {
        const uint64_t piece = (i + scrambled(part.unit) % count) % count;
        sum += part.pieces[piece];
        if ((part.pieces[piece] || part.part_count == 1) && most_checks-- > 0) {
            nq_u128 plain;
            assert_int_equal(c.sum->pieces->recount(c.sum, part.unit, piece, &never, &plain),
                             NQ_OK);
            assert_true(plain == part.pieces[piece]);
            checked += plain;
        }
    }
    assert_true(sum == value);
    free(part.pieces);
    return (uint64_t)checked;
}

static void pieces_match_enumeration_and_add_up(void **state)
{
    (void)state;
    for (int size = 0; size <= 16; size++) {
        counter both[] = {open_rows(size), open_stars(best_star_kernels(), usual_tuning(size))};
        for (counter *c = both; c < both + 2; c++) {
            for (uint64_t unit = 0; unit < c->sum->unit_count; unit += size < 16 ? 1 : 9)
                assert_int_equal(
                    check_pieces(*c, (nq_assignment){.unit = unit, .part_count = 1}, INT32_MAX),
                    unit_value(*c, unit));
            close_counter(*c);
        }
    }
}

/* Every class of a size has other numbers of queens, lanes and windows. Its first key has the
 * widest gaps, and so the longest routes. The last unit of a key has the smallest stars. */
static void pieces_of_large_boards_match_enumeration(void **state)
{
    const int largest = *(const int *)*state > 23 ? NQ_MAX_SIZE : 24;
    for (int size = 23; size <= largest; size++) {
        counter c = open_stars(best_star_kernels(), usual_tuning(size));
        assert_true(c.sum->scratch_bytes <= usual_tuning(size).budget_bytes);
        uint64_t solutions = 0;
        int key_size = -1;
        for (uint64_t unit = 0; unit < c.sum->unit_count;) {
            const uint32_t key = sum_label(c.sum, unit).key;
            unit += c.sum->units_of_key(c.sum, key).count;
            if (count_bits(key) == key_size)
                continue;
            key_size = count_bits(key);
            const uint32_t parts = size % 2 ? 2000 : (uint32_t)size;
            uint64_t last = unit - 1;
            while (!sum_piece_count(c.sum, last) || !sum_label(c.sum, last).odd_columns.count)
                last--;
            solutions += check_pieces(
                c, (nq_assignment){.unit = last, .part = parts - 1, .part_count = parts}, 1);
        }
        assert_true(solutions > 0);
        close_counter(c);
    }
}

static void list_states_twice(nq_seed seed, uint32_t *work, nq_states *lanes)
{
    best_star_kernels()->list_states(seed, work, lanes);
    best_star_kernels()->list_states(seed, work, lanes);
}

static void an_audit_in_pieces_catches_a_fault_that_repeats_itself(void **state)
{
    (void)state;
    nq_star_kernels faulty = *best_star_kernels();
    faulty.list_states = list_states_twice;
    for (int has_fault = 0; has_fault < 2; has_fault++) {
        counter c = open_stars(has_fault ? &faulty : best_star_kernels(), usual_tuning(17));
        const nq_assignment whole = {.unit = 500, .part_count = 1, .stop = &never};
        nq_audited_pieces pieces;
        nq_u128 value;
        assert_int_equal(
            nq_audit_pieces(c.sum, c.memory + -(uintptr_t)c.memory % 64, whole, 1, &pieces, &value),
            NQ_OK);
        assert_int_equal(value != unit_value(c, whole.unit), has_fault);
        free(pieces.values);
        close_counter(c);
    }
}

static void spread_and_saturate(const nq_table *table, const uint16_t *targets, size_t count,
                                uint16_t *const *strips, size_t offset)
{
    best_star_kernels()->spread(table, targets, count, strips, offset);
    for (size_t entry = 0; entry < table->stride; entry++)
        for (size_t i = entry % 3; strips[entry] && i < count; i += 3)
            if (strips[entry][offset + i])
                strips[entry][offset + i] = SATURATED;
}

static void saturated_entries_are_recounted(void **state)
{
    (void)state;
    nq_star_kernels saturating = *best_star_kernels();
    saturating.spread = spread_and_saturate;
    for (int size = 12; size <= 14; size++)
        check_total(&saturating, usual_tuning(size));
}

static void spot_checks_catch_a_faulty_kernel(void **state)
{
    (void)state;
    nq_star_kernels faulty = *best_star_kernels();
    faulty.list_states = list_states_twice;
    for (int size = 17; size <= 18; size++) {
        nq_join_tuning tuning = usual_tuning(size);
        tuning.spot_checks_from_size = size;
        counter c = open_stars(&faulty, tuning);
        int caught = 0;
        nq_u128 value;
        for (uint64_t i = 0; i < 20; i++)
            caught += try_unit(c, c.sum->unit_count * i / 20, &never, &value) == NQ_ERROR_CHECK;
        assert_true(caught >= 10);
        close_counter(c);
    }
}

static void a_stop_ends_a_unit_and_spoils_no_later_one(void **state)
{
    (void)state;
    counter c = open_stars(best_star_kernels(), usual_tuning(17));
    const nq_stop_flag stop = true;
    nq_u128 value;
    assert_int_equal(try_unit(c, 300, &stop, &value), NQ_CANCELLED);
    assert_int_equal(unit_value(c, 300), recounted_value(c, 300));
    close_counter(c);
}

/* An argument above 23 raises the sizes that the slower cases reach. */
int main(int argc, char **argv)
{
    int largest = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 23;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(totals_are_the_published_counts),
        cmocka_unit_test(units_match_enumeration),
        cmocka_unit_test_prestate(each_key_has_the_same_subtotal_under_both_definitions, &largest),
        cmocka_unit_test(pieces_match_enumeration_and_add_up),
        cmocka_unit_test_prestate(pieces_of_large_boards_match_enumeration, &largest),
        cmocka_unit_test(an_audit_in_pieces_catches_a_fault_that_repeats_itself),
        cmocka_unit_test(saturated_entries_are_recounted),
        cmocka_unit_test(spot_checks_catch_a_faulty_kernel),
        cmocka_unit_test(a_stop_ends_a_unit_and_spoils_no_later_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
