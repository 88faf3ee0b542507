#include "schedule/state.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/error.h"

void nq_state_open(nq_run_state *ledger, const nq_sum *sum, int workers, bool keeps_units)
{
    *ledger = (nq_run_state){.lock = PTHREAD_MUTEX_INITIALIZER,
                             .queue = nq_queue_make(sum, workers),
                             .keeps_units = keeps_units};
    ledger->total_cost = (double)ledger->queue.cost_left;
}

void nq_state_close(nq_run_state *ledger)
{
    pthread_mutex_destroy(&ledger->lock);
    free(ledger->kept.units);
}

void nq_state_add_workers(nq_run_state *ledger, int workers)
{
    ledger->queue = nq_queue_make(ledger->queue.sum, ledger->queue.workers + workers);
}

bool nq_state_claim(nq_run_state *ledger, nq_span *span)
{
    pthread_mutex_lock(&ledger->lock);
    bool claimed = nq_queue_claim(&ledger->queue, span);
    pthread_mutex_unlock(&ledger->lock);
    return claimed;
}

static bool keep(nq_finished_list *list, const nq_finished *unit)
{
    nq_finished *units = with_room(list->units, list->count, &list->capacity, sizeof *units);
    if (!units)
        return false;
    list->units = units;
    units[list->count++] = *unit;
    return true;
}

nq_status nq_state_record(nq_run_state *ledger, const nq_finished *unit)
{
    pthread_mutex_lock(&ledger->lock);
    bool recorded = !ledger->keeps_units || keep(&ledger->kept, unit);
    if (recorded) {
        ledger->tally.total += unit->value;
        ledger->tally.units++;
        ledger->tally.cost += unit->cost;
        ledger->tally.cpu_seconds += unit->cpu_seconds;
    }
    pthread_mutex_unlock(&ledger->lock);
    return recorded ? NQ_OK : NQ_ERROR_MEMORY;
}

nq_run_totals nq_state_totals(nq_run_state *ledger)
{
    pthread_mutex_lock(&ledger->lock);
    nq_run_totals tally = ledger->tally;
    pthread_mutex_unlock(&ledger->lock);
    return tally;
}

nq_finished_list nq_state_take(nq_run_state *ledger)
{
    pthread_mutex_lock(&ledger->lock);
    nq_finished_list taken = ledger->kept;
    ledger->kept = (nq_finished_list){0};
    pthread_mutex_unlock(&ledger->lock);
    return taken;
}

void nq_state_put_back(nq_run_state *ledger, nq_finished_list list)
{
    pthread_mutex_lock(&ledger->lock);
    for (size_t i = 0; i < list.count; i++)
        keep(&ledger->kept, &list.units[i]);
    pthread_mutex_unlock(&ledger->lock);
}

nq_status nq_state_total(nq_run_state *ledger, nq_u128 *total, nq_error *error)
{
    nq_run_totals tally = nq_state_totals(ledger);
    if (tally.units != ledger->queue.sum->unit_count)
        return NQ_FAIL(error, NQ_ERROR_CHECK, "work units were lost or repeated");
    *total = tally.total;
    return NQ_OK;
}
