/* Compares every usable kernel of both engines with plain enumeration, unit by unit.
 *
 * An argument names the kernel that must be the best one here. That keeps a run on an emulated CPU
 * from passing without having tested what it was meant to.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "join/join.h"
#include "search/lister.h"
#include "search/search.h"
#include "simd/isa.h"

enum { LARGEST_WHOLE_SIZE = 12, SAMPLED_UNITS = 24, LISTED_SIZE = 16 };

static const nq_stop_flag never = false;

static nq_status open_sum(nq_engine engine, nq_kernel kernel, const nq_problem *problem,
                          nq_sum **sum)
{
    if (engine == NQ_ENGINE_SEARCH)
        return nq_search_open(problem, nq_search_kernels_for(kernel), sum);
    return nq_join_open_for_check(problem, nq_join_kernels_for(kernel), sum);
}

static bool unit_agrees(const nq_sum *sum, void *scratch, uint64_t unit)
{
    nq_u128 counted, recounted;
    if (sum_count_unit(sum, scratch, unit, &never, &counted) == NQ_OK &&
        sum->methods->recount_unit(sum, unit, &never, &recounted) == NQ_OK && counted == recounted)
        return true;
    printf("unit %" PRIu64 " of %s differs\n", unit, sum->definition);
    return false;
}

/* Adds the number of units that it compared to *compared. */
static bool problem_agrees(nq_engine engine, nq_kernel kernel, const nq_problem *problem,
                           uint64_t *compared)
{
    nq_sum *sum;
    if (open_sum(engine, kernel, problem, &sum) != NQ_OK)
        return false;
    char *memory = calloc(1, sum->scratch_bytes + 64); /* lazily zeroed, unlike aligned_alloc's */
    bool agrees = memory != NULL;
    uint64_t step = problem->size <= LARGEST_WHOLE_SIZE ? 1 : sum->unit_count / SAMPLED_UNITS + 1;
    for (uint64_t unit = 0; agrees && unit < sum->unit_count; unit += step, ++*compared)
        agrees = unit_agrees(sum, memory + -(uintptr_t)memory % 64, unit);
    free(memory);
    sum->methods->close(sum);
    return agrees;
}

static bool kernel_agrees(nq_engine engine, nq_kernel kernel)
{
    const char *engine_name = nq_engine_name(engine), *kernel_name = nq_kernel_name(kernel);
    uint64_t compared = 0;
    for (int size = 0; size <= (engine == NQ_ENGINE_JOIN ? 18 : 15); size++) {
        nq_problem empty = nq_problem_empty_board(size), lopsided = empty;
        for (int row = 1; row < size; row += 2)
            nq_problem_block_square(&lopsided, row, row * row % size);
        if (!problem_agrees(engine, kernel, &empty, &compared) ||
            !problem_agrees(engine, kernel, &lopsided, &compared)) {
            printf("FAILED: %s, %s kernel, size %d\n", engine_name, kernel_name, size);
            return false;
        }
    }
    printf("%s, %s kernel: %" PRIu64 " units agree\n", engine_name, kernel_name, compared);
    return compared > 0;
}

static void digest_board(const uint8_t *columns, void *context)
{
    uint64_t *digest = context;
    for (int row = 0; row < LISTED_SIZE; row++)
        *digest = *digest * 1000003 + columns[row];
}

/* The problem is deep enough to need every word of a path. */
static nq_problem listed_problem(void)
{
    nq_problem problem = nq_problem_empty_board(LISTED_SIZE);
    nq_problem_set_white_rows(&problem, 0x3c3c);
    return problem;
}

static void list_by_backtracking(const nq_problem *problem, int row, uint8_t *columns,
                                 uint64_t *digest)
{
    if (row == LISTED_SIZE) {
        digest_board(columns, digest);
        return;
    }
    for (uint32_t open = problem->open[row]; open; open &= open - 1) {
        nq_problem child = *problem;
        columns[row] = (uint8_t)lowest_bit(open);
        nq_problem_fix_queen(&child, row, columns[row]);
        list_by_backtracking(&child, row + 1, columns, digest);
    }
}

static uint64_t digest_plain_listing(void)
{
    nq_problem problem = listed_problem();
    uint8_t columns[LISTED_SIZE];
    uint64_t digest = 0;
    list_by_backtracking(&problem, 0, columns, &digest);
    return digest;
}

/* Returns 0 if it lists nothing. */
static uint64_t digest_listing(nq_kernel kernel)
{
    nq_problem problem = listed_problem();
    nq_lister *lister = nq_lister_new(nq_search_kernels_for(kernel));
    uint64_t digest = 0;
    if (lister)
        nq_lister_list(lister, &problem, &never, digest_board, &digest);
    free(lister);
    return digest;
}

static bool listing_agrees(nq_kernel kernel)
{
    uint64_t digest = digest_listing(kernel);
    bool agrees = digest && digest == digest_plain_listing();
    printf("listing, %s kernel: %s\n", nq_kernel_name(kernel), agrees ? "agrees" : "FAILED");
    return agrees;
}

int main(int argc, char **argv)
{
    const char *best = nq_kernel_name(nq_isa_best());
    if (argc > 1 && strcmp(argv[1], best) != 0) {
        printf("FAILED: the best kernel is %s, not %s\n", best, argv[1]);
        return EXIT_FAILURE;
    }
    bool ok = true;
    for (int kernel = NQ_KERNEL_PORTABLE; nq_kernel_name(kernel); kernel++) {
        if (nq_isa_usable(kernel)) {
            ok &= kernel_agrees(NQ_ENGINE_SEARCH, kernel);
            ok &= listing_agrees(kernel);
            ok &= kernel_agrees(NQ_ENGINE_JOIN, kernel);
        } else {
            printf("skipped: this CPU cannot run the %s kernels\n", nq_kernel_name(kernel));
        }
    }
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
