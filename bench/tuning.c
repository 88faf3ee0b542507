/* Measures the join on rehearsals of units that are spread evenly over a count.
 *
 *     efforts    time over effort: by class, and in each class's first key
 *     fields     time with each number of the tuning changed, over that with none
 *     sample     the time of evenly spaced units, for a profiler to watch
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/random.h"
#include "join/join.h"
#include "join/tiles/tiles.h"
#include "join/turns/turns.h"
#include "platform/system.h"
#include "platform/topology.h"

typedef struct field {
    const char *name;
    size_t offset;
    bool is_step; /* it is changed by 2, and not by a factor of 2 */
} field;

/* clang-format off */
#define STEP(member) {#member, offsetof(nq_join_tuning, member), true}
#define SCALE(member) {#member, offsetof(nq_join_tuning, member), false}

static const field prefix_fields[] = {
    STEP(prefix.large_tables_from_size), STEP(prefix.fitted_lists_from_size),
    SCALE(prefix.fitted_keep_mebibytes), SCALE(prefix.parts_of_lane_cache),
    STEP(prefix.twins_from_queens), STEP(prefix.sieve_from_excess[0]),
    STEP(prefix.sieve_from_excess[1]), SCALE(prefix.live_rows), SCALE(prefix.fewest_chunk_sets),
    STEP(prefix.long_chunks_from_excess), SCALE(prefix.longest_group_for_four),
    SCALE(prefix.longest_group_for_five), SCALE(prefix.most_sieved_lanes_for_five),
    SCALE(prefix.tally_costs.cell), SCALE(prefix.tally_costs.block),
    SCALE(prefix.tally_costs.slicing), {0}};

static const field star_fields[] = {
    SCALE(star.batch_states), SCALE(star.queued_states), STEP(star.lookahead_from_excess), {0}};
/* clang-format on */

typedef struct subject {
    nq_sum *sum;
    void *scratch;
} subject;

static void insist(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "tuning: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

static subject open_subject(bool has_stars, nq_join_tuning tuning)
{
    const nq_problem board = nq_problem_empty_board(tuning.size);
    const nq_kernel kernel = nq_isa_best();
    subject opened;
    insist((has_stars
                ? nq_tiles_open(tuning.size, nq_star_kernels_for(kernel), tuning, NULL, &opened.sum)
                : nq_turns_open(&board, nq_join_kernels_for(kernel), tuning, &opened.sum)) == NQ_OK,
           "cannot open the sum");
    opened.scratch = nq_system_map(opened.sum->scratch_bytes, true);
    insist(opened.scratch, "out of memory");
    memset(opened.scratch, 0, opened.sum->scratch_bytes); /* so that no sample pays for the pages */
    return opened;
}

static void close_subject(subject self)
{
    nq_system_unmap(self.scratch, self.sum->scratch_bytes);
    sum_close(self.sum);
}

/* Of the whole unit. A call that is stopped at once does the set-up that a count would share. */
static double seconds_of(subject self, uint64_t unit, uint32_t rehearsals, uint64_t seed)
{
    nq_stop_flag stop = true;
    const nq_assignment share = {.unit = unit,
                                 .part = (uint32_t)(seed % rehearsals),
                                 .part_count = rehearsals,
                                 .stop = &stop,
                                 .is_rehearsal = rehearsals > 1};
    nq_u128 value;
    sum_count_part(self.sum, self.scratch, share, &value);
    stop = false;
    const double start = thread_cpu_seconds();
    insist(sum_count_part(self.sum, self.scratch, share, &value) == NQ_OK, "a unit failed");
    return (thread_cpu_seconds() - start) * rehearsals;
}

typedef struct stretch {
    uint64_t first, end; /* batches */
    double effort;
} stretch;

/* The batches from `first` on that have its key, or a key of as many rows. */
static stretch stretch_from(const nq_sum *sum, uint64_t first, bool by_key)
{
    stretch found = {first, first, 0};
    const uint32_t key = sum_label(sum, sum_batch(sum, first).first_unit).key;
    for (; found.end < sum->batch_count; found.end++) {
        const nq_batch batch = sum_batch(sum, found.end);
        const uint32_t next = sum_label(sum, batch.first_unit).key;
        if (by_key ? next != key : count_bits(next) != count_bits(key))
            break;
        found.effort += (double)batch.effort;
    }
    return found;
}

/* Sets each subject's time over the effort. They take each sample in turns. */
static void measure_paces(const subject *subjects, int count, stretch over, int samples,
                          double *paces)
{
    const nq_sum *sum = subjects->sum;
    const uint32_t rehearsals = sum->most_rehearsals ? sum->most_rehearsals : 1;
    memset(paces, 0, (size_t)count * sizeof *paces);
    double passed = 0;
    int taken = 0;
    for (uint64_t index = over.first; index < over.end; index++) {
        const nq_batch batch = sum_batch(sum, index);
        for (passed += (double)batch.effort;
             taken < samples && passed > over.effort * (taken + 0.5) / samples; taken++) {
            const uint64_t seed = scrambled((uint64_t)taken + 1);
            const uint64_t unit = batch.first_unit + (seed >> 32) % batch.unit_count;
            for (int i = 0; i < count; i++)
                paces[i] += 1e9 * seconds_of(subjects[i], unit, rehearsals, seed) *
                            batch.unit_count / (double)batch.effort / samples;
        }
    }
}

static void measure_efforts(subject usual, int samples)
{
    const double effort = (double)nq_sum_effort(usual.sum);
    double seconds = 0;
    puts("key size  share  time/effort  in the first key");
    for (uint64_t first = 0; first < usual.sum->batch_count;) {
        const stretch class = stretch_from(usual.sum, first, false);
        const int class_samples = 2 + (int)(samples * class.effort / effort);
        double pace, first_pace;
        measure_paces(&usual, 1, class, class_samples, &pace);
        measure_paces(&usual, 1, stretch_from(usual.sum, first, true), 2 + class_samples / 4,
                      &first_pace);
        printf("%8d  %5.3f  %11.2f  %16.2f\n",
               count_bits(sum_label(usual.sum, sum_batch(usual.sum, first).first_unit).key),
               class.effort / effort, pace, first_pace);
        seconds += 1e-9 * pace * class.effort;
        first = class.end;
    }
    printf("%.3g core seconds, %.2f times the effort\n", seconds, 1e9 * seconds / effort);
}

static void measure_fields(subject usual, bool has_stars, nq_join_tuning tuning, int samples)
{
    const stretch all = {0, usual.sum->batch_count, (double)nq_sum_effort(usual.sum)};
    for (const field *next = has_stars ? star_fields : prefix_fields; next->name; next++) {
        nq_join_tuning changed = tuning;
        int *number = (int *)((char *)&changed + next->offset);
        const int value = *number;
        const int others[] = {next->is_step ? value - 2 : value / 2,
                              next->is_step ? value + 2 : value * 2};
        subject subjects[3] = {usual};
        for (int i = 0; i < 2; i++) {
            *number = others[i];
            subjects[i + 1] = open_subject(has_stars, changed);
        }
        double paces[3];
        measure_paces(subjects, 3, all, samples, paces);
        printf("%-36s %9d: %.2f with %d, %.2f with %d\n", next->name, value, paces[1] / paces[0],
               others[0], paces[2] / paces[0], others[1]);
        close_subject(subjects[1]);
        close_subject(subjects[2]);
    }
}

static void take_sample(subject usual, int samples)
{
    const nq_sum *sum = usual.sum;
    const uint32_t rehearsals = sum->most_rehearsals ? sum->most_rehearsals : 1;
    double seconds = 0;
    for (int i = 0; i < samples; i++) {
        const uint64_t unit = (uint64_t)((double)sum->unit_count * (i + 0.5) / samples);
        seconds += seconds_of(usual, unit, rehearsals, scrambled((uint64_t)i + 1)) / rehearsals;
    }
    printf("%.3f seconds\n", seconds);
}

int main(int argc, char **argv)
{
    const char *usage = "usage: tuning efforts|fields|sample join/1|join/2 N [SAMPLES]";
    insist(argc == 4 || argc == 5, usage);
    const bool efforts = !strcmp(argv[1], "efforts"), fields = !strcmp(argv[1], "fields");
    const bool has_stars = !strcmp(argv[2], "join/2");
    const int size = (int)strtol(argv[3], NULL, 10),
              samples = argc > 4 ? (int)strtol(argv[4], NULL, 10) : 40;
    insist((efforts || fields || !strcmp(argv[1], "sample")) &&
               (has_stars || !strcmp(argv[2], "join/1")) && size >= 14 && size <= NQ_MAX_SIZE &&
               samples > 0,
           usage);
    const nq_join_tuning tuning = nq_usual_tuning(size, nq_topology_caches(NULL).level2_bytes);
    const subject usual = open_subject(has_stars, tuning);
    if (efforts)
        measure_efforts(usual, samples);
    else if (fields)
        measure_fields(usual, has_stars, tuning, samples);
    else
        take_sample(usual, samples);
    close_subject(usual);
    return EXIT_SUCCESS;
}
