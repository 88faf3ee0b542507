#include "cluster/leases.h"

#include <stdlib.h>

#include "sum/view.h"

/* An expired lease is cut into about this many spans for each worker, so that all share it. */
enum { SPANS_PER_WORKER = 2 };

nq_status nq_leases_open(nq_leases *leases, nq_run_state *state, int ranks)
{
    *leases = (nq_leases){.state = state,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .of_rank = calloc((size_t)ranks, sizeof(nq_lease)),
                          .ranks = ranks};
    return leases->of_rank ? NQ_OK : NQ_ERROR_MEMORY;
}

void nq_leases_close(nq_leases *leases)
{
    for (int rank = 0; leases->of_rank && rank < leases->ranks; rank++)
        nq_ranges_free(&leases->of_rank[rank].units);
    free(leases->of_rank);
    pthread_mutex_destroy(&leases->lock);
}

/* NULL if no expired lease has units left. */
static nq_ranges *expired_units(nq_leases *leases)
{
    for (nq_lease *lease = leases->of_rank; lease < leases->of_rank + leases->ranks; lease++)
        if (lease->expired && lease->units.count)
            return &lease->units;
    return NULL;
}

static bool take_over(nq_leases *leases, nq_span *span)
{
    nq_ranges *units = expired_units(leases);
    if (!units)
        return false;
    const nq_queue *queue = &leases->state->queue;
    uint64_t most = nq_ranges_size(units) / SPANS_PER_WORKER / (uint64_t)queue->workers + 1;
    nq_range taken = units->items[0];
    if (taken.end - taken.first > most)
        taken.end = taken.first + most;
    *span = (nq_span){taken.first, taken.end, nq_batch_of_unit(queue->sum, taken.first)};
    leases->out_of_memory |=
        nq_ranges_remove(units, &(nq_ranges){.items = &taken, .count = 1}) != NQ_OK;
    return true;
}

bool nq_leases_claim(nq_leases *leases, int rank, nq_span *span)
{
    pthread_mutex_lock(&leases->lock);
    bool claimed = nq_state_claim(leases->state, span) || take_over(leases, span);
    if (claimed && rank != 0) {
        nq_ranges units = {.items = &(nq_range){span->first_unit, span->end_unit}, .count = 1};
        leases->out_of_memory |= nq_ranges_add(&leases->of_rank[rank].units, &units) != NQ_OK;
    }
    pthread_mutex_unlock(&leases->lock);
    return claimed;
}

void nq_leases_add_workers(nq_leases *leases, int workers)
{
    pthread_mutex_lock(&leases->lock);
    nq_state_add_workers(leases->state, workers);
    pthread_mutex_unlock(&leases->lock);
}

void nq_leases_set_expired(nq_leases *leases, int rank, bool expired)
{
    pthread_mutex_lock(&leases->lock);
    leases->of_rank[rank].expired = expired;
    pthread_mutex_unlock(&leases->lock);
}

bool nq_leases_any_expired(nq_leases *leases)
{
    pthread_mutex_lock(&leases->lock);
    bool any = expired_units(leases) != NULL;
    pthread_mutex_unlock(&leases->lock);
    return any;
}

static int by_unit(const void *left, const void *right)
{
    uint64_t a = ((const nq_finished *)left)->unit, b = ((const nq_finished *)right)->unit;
    return (a > b) - (a < b);
}

void nq_leases_settle(nq_leases *leases, int rank, nq_finished *units, size_t count)
{
    if (count == 0)
        return;
    qsort(units, count, sizeof *units, by_unit);
    pthread_mutex_lock(&leases->lock);
    nq_ranges *owed = &leases->of_rank[rank].units, settled = {0};
    for (nq_finished *done = units; done < units + count && !leases->out_of_memory; done++) {
        uint64_t unit = done->unit;
        if (!nq_ranges_cover(owed, unit, unit + 1) || nq_ranges_cover(&settled, unit, unit + 1))
            continue;
        done->rank = (uint64_t)rank;
        leases->out_of_memory = nq_ranges_append(&settled, unit, unit + 1) != NQ_OK ||
                                nq_state_record(leases->state, done) != NQ_OK;
    }
    leases->out_of_memory |= nq_ranges_remove(owed, &settled) != NQ_OK;
    pthread_mutex_unlock(&leases->lock);
    nq_ranges_free(&settled);
}

nq_status nq_leases_status(nq_leases *leases)
{
    pthread_mutex_lock(&leases->lock);
    bool failed = leases->out_of_memory;
    pthread_mutex_unlock(&leases->lock);
    return failed ? NQ_ERROR_MEMORY : NQ_OK;
}
