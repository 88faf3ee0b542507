#include "listing/mirror.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

enum { LARGEST_SIZE = 16, PAGE_BOARDS = 126 };

/* Four bits a row. */
typedef uint64_t packed_board;

typedef struct page {
    const struct page *previous;
    size_t count;
    packed_board boards[PAGE_BOARDS];
} page;

/* A branch of the first half. */
typedef struct original {
    nq_problem problem;
    double share;
    const page *last_page;
    atomic_bool is_kept; /* set once the pages hold all its boards */
} original;

struct nq_mirror {
    original *originals;
    size_t original_count, next_index;
    page *pages;
    size_t page_count;
    atomic_size_t pages_taken;
};

static const uint64_t LOW_NIBBLES = UINT64_C(0x0f0f0f0f0f0f0f0f);

static packed_board pack(const uint8_t *columns)
{
    uint64_t halves[2];
    memcpy(halves, columns, sizeof halves);
    return halves[0] | halves[1] << 4;
}

/* `last_columns` has the last column in each row of the board, and 0 in the rows below it. */
static void unpack_mirrored(packed_board board, packed_board last_columns, uint8_t *columns)
{
    packed_board image = last_columns - board;
    uint64_t halves[2] = {image & LOW_NIBBLES, image >> 4 & LOW_NIBBLES};
    memcpy(columns, halves, sizeof halves);
}

bool nq_mirror_applies(const nq_problem *problem)
{
    return problem->size >= 2 && problem->size <= LARGEST_SIZE &&
           nq_problem_is_empty_board(problem);
}

static bool add_originals(nq_mirror *mirror, size_t *capacity, const nq_problem *part, double share)
{
    nq_branches branches;
    nq_list_branch branch;
    for (nq_branches_start(&branches, part, NQ_KIND_ALL); nq_branches_next(&branches, &branch);) {
        original *grown =
            with_room(mirror->originals, mirror->original_count, capacity, sizeof *grown);
        if (!grown)
            return false;
        mirror->originals = grown;
        grown[mirror->original_count++] =
            (original){.problem = branch.problem, .share = branch.share * share};
    }
    return true;
}

/* In the first half, the first queen that is not in the middle column is on the left. */
static bool cut_first_half(nq_mirror *mirror, int size)
{
    const int side = size / 2;
    size_t capacity = 0;
    nq_problem left = nq_problem_empty_board(size), middle = left;
    left.open[0] = middle.open[1] = first_bits(side);
    middle.open[0] = UINT32_C(1) << side;
    return add_originals(mirror, &capacity, &left, (double)side / size) &&
           (size % 2 == 0 || add_originals(mirror, &capacity, &middle, 0.5 / size));
}

nq_mirror *nq_mirror_new(int size, void *memory, size_t bytes)
{
    nq_mirror *mirror = malloc(sizeof *mirror);
    if (!mirror)
        return NULL;
    *mirror = (nq_mirror){.pages = memory, .page_count = bytes / sizeof(page)};
    if (cut_first_half(mirror, size))
        return mirror;
    nq_mirror_free(mirror);
    return NULL;
}

void nq_mirror_free(nq_mirror *mirror)
{
    if (!mirror)
        return;
    free(mirror->originals);
    free(mirror);
}

static bool is_image(const nq_mirror *mirror, size_t index)
{
    return index >= mirror->original_count;
}

static original *original_of(const nq_mirror *mirror, size_t index)
{
    return &mirror->originals[is_image(mirror, index) ? 2 * mirror->original_count - 1 - index
                                                      : index];
}

bool nq_mirror_next(nq_mirror *mirror, nq_list_branch *branch)
{
    const size_t branch_count = 2 * mirror->original_count;
    if (mirror->next_index == branch_count)
        return false;
    size_t index = mirror->next_index++;
    const original *source = original_of(mirror, index);
    *branch = (nq_list_branch){source->problem, NQ_ENGINE_SEARCH, source->share,
                               .is_last = index == branch_count - 1, .index = index};
    nq_problem *problem = &branch->problem;
    if (is_image(mirror, index))
        for (int row = 0; row < problem->size; row++)
            problem->open[row] = reverse_bits(problem->open[row], problem->size);
    return true;
}

/* Stands between the lister and the sink. */
typedef struct keeper {
    nq_mirror *mirror;
    page *last_page;
    bool lost_some;
    nq_solution_sink *sink;
    void *context;
} keeper;

static bool add_page(keeper *keep)
{
    size_t index = atomic_fetch_add(&keep->mirror->pages_taken, 1);
    keep->lost_some = index >= keep->mirror->page_count;
    if (keep->lost_some)
        return false;
    page *fresh = &keep->mirror->pages[index];
    fresh->previous = keep->last_page;
    fresh->count = 0;
    keep->last_page = fresh;
    return true;
}

static void keep_and_pass_on(const uint8_t *columns, void *context)
{
    keeper *keep = context;
    keep->sink(columns, keep->context);
    bool has_room = keep->last_page && keep->last_page->count < PAGE_BOARDS;
    if (has_room || (!keep->lost_some && add_page(keep)))
        keep->last_page->boards[keep->last_page->count++] = pack(columns);
}

static void pass_on_images(const original *source, nq_solution_sink *sink, void *context)
{
    uint8_t columns[NQ_MAX_SIZE] = {0};
    memset(columns, source->problem.size - 1, (size_t)source->problem.size);
    const packed_board last_columns = pack(columns);
    for (const page *kept = source->last_page; kept; kept = kept->previous)
        for (size_t i = kept->count; i--;) {
            unpack_mirrored(kept->boards[i], last_columns, columns);
            sink(columns, context);
        }
}

void nq_mirror_list(nq_mirror *mirror, const nq_list_branch *branch, nq_branch_lister *lister,
                    const nq_stop_flag *stop, nq_solution_sink *sink, void *context)
{
    original *source = original_of(mirror, branch->index);
    if (!is_image(mirror, branch->index)) {
        keeper keep = {.mirror = mirror, .sink = sink, .context = context};
        nq_branch_lister_list(lister, branch, stop, keep_and_pass_on, &keep);
        source->last_page = keep.last_page;
        source->is_kept = !keep.lost_some && !stop_requested(stop);
    } else if (source->is_kept) {
        pass_on_images(source, sink, context);
    } else {
        nq_branch_lister_list(lister, branch, stop, sink, context);
    }
}
