/* The nearest part of the listing is counted if it seems to end before the place sought, and is
 * else cut in two. So no count is of many more boards than are to be skipped, however large the
 * board. A wrong forecast costs time, but only the counts decide the place. */
#include "listing/skip.h"

#include "base/total.h"
#include "count/count.h"
#include "cover/forecast.h"
#include "schedule/monitor.h"

/* Listing this many takes no longer than the counts that would pass over them. */
enum { FEW_BOARDS = 1 << 12 };

typedef struct skipper {
    const nq_job *job;
    nq_monitor monitor;
    nq_u128 wanted, skipped;
    nq_u128 expected;    /* boards of the count under way */
    nq_progress current; /* of that count */
} skipper;

static nq_progress measure_progress(void *context, double seconds)
{
    const skipper *self = context;
    double boards = (double)self->skipped + (double)self->expected * self->current.fraction;
    return nq_progress_by_work(seconds, boards / (double)self->wanted, 0);
}

static void report_progress(const nq_progress *of_count, void *context)
{
    skipper *self = context;
    self->current = *of_count;
    nq_monitor_report(&self->monitor);
}

static nq_status count_part(skipper *self, const nq_problem *part, nq_u128 *boards, nq_error *error)
{
    nq_request request = {.size = part->size};
    for (int row = 0; row < part->size; row++)
        request.blocked[row] = first_bits(part->size) & ~part->open[row];
    nq_options options = self->job->options;
    options.on_progress = report_progress;
    options.progress_context = self;
    nq_result result = {0};
    nq_status status = nq_compute_count(&request, &options, &(nq_long_run){0}, &result, error);
    *boards = total_to_u128(result.solutions);
    self->current = (nq_progress){0};
    return status;
}

static nq_u128 factorial(int number)
{
    return number ? (unsigned)number * factorial(number - 1) : 1;
}

/* Makes the shares of the parts that are left add up to 1 again. */
static void rescale_shares(nq_branches *branches)
{
    double left = 0;
    for (int i = 0; i < branches->depth; i++)
        left += branches->rest[i].share;
    for (int i = 0; i < branches->depth; i++)
        branches->rest[i].share /= left;
}

nq_status nq_skip_by_counting(const nq_job *job, nq_branches *branches, nq_u128 *skip,
                              nq_error *error)
{
    if (*skip >= factorial(job->problem.size))
        branches->depth = 0;
    if (job->request.kind != NQ_KIND_ALL)
        return NQ_OK;

    skipper self = {.job = job, .monitor = nq_monitor_start(&job->options, 0), .wanted = *skip};
    nq_monitor_measure_by(&self.monitor, measure_progress, &self);
    const nq_cover_kernels *kernels = nq_cover_kernels_for(job->kernel);
    int depth_of_place = 0; /* of a part that is known to reach past the place */
    while (branches->depth && *skip > FEW_BOARDS) {
        const nq_problem *part = &nearest_part(branches)->problem;
        self.expected = nq_cover_forecast(part, kernels, NQ_TIGHTEST_LINE).solutions;
        if ((branches->depth == depth_of_place || self.expected > *skip) &&
            nq_branches_cut(branches))
            continue;

        nq_u128 boards;
        nq_status status = count_part(&self, part, &boards, error);
        if (status == NQ_OK)
            status = nq_monitor_check(&self.monitor, error);
        if (status != NQ_OK)
            return status;
        if (boards > *skip) {
            depth_of_place = branches->depth;
        } else {
            *skip -= boards;
            self.skipped += boards;
            branches->depth--;
        }
    }
    rescale_shares(branches);
    return NQ_OK;
}
