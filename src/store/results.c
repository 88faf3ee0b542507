#include "store/results.h"

#include "base/array.h"

bool nq_results_append(nq_results *results, nq_unit_result result)
{
    nq_unit_result *items =
        with_room(results->items, results->count, &results->capacity, sizeof *items);
    if (!items)
        return false;
    results->items = items;
    items[results->count++] = result;
    return true;
}

static int compare_results(const void *left, const void *right)
{
    const nq_unit_result *a = left, *b = right;
    if (a->unit != b->unit)
        return a->unit < b->unit ? -1 : 1;
    if (a->value != b->value)
        return a->value < b->value ? -1 : 1;
    if (a->run != b->run)
        return a->run < b->run ? -1 : 1;
    return (a->file > b->file) - (a->file < b->file);
}

void nq_results_sort(nq_results *results)
{
    /* Most blocks come from one file, and are in order already. */
    size_t sorted = 1;
    while (sorted < results->count &&
           compare_results(&results->items[sorted - 1], &results->items[sorted]) <= 0)
        sorted++;
    if (sorted < results->count)
        qsort(results->items, results->count, sizeof *results->items, compare_results);
}

nq_verdict nq_judge(const nq_unit_result *first, const nq_unit_result *end)
{
    nq_verdict verdict = {.unit = first->unit, .results = first};
    const nq_unit_result *next = first;
    bool tied = false;
    while (next < end && next->unit == verdict.unit) {
        const nq_unit_result *group = next++;
        uint32_t runs = 1;
        for (; next < end && next->unit == verdict.unit && next->value == group->value; next++)
            runs += next->run != next[-1].run;
        if (runs >= verdict.winning_runs) {
            tied = runs == verdict.winning_runs;
            verdict.winners = group;
            verdict.winners_end = next;
            verdict.winning_runs = runs;
        }
    }
    verdict.end = next;
    return tied ? (nq_verdict){.unit = verdict.unit, .results = first, .end = next} : verdict;
}

nq_status nq_judge_each(const nq_results *results, nq_verdict_visitor *visit, void *context,
                        nq_error *error)
{
    nq_status status = NQ_OK;
    for (size_t judged = 0; status == NQ_OK && judged < results->count;) {
        nq_verdict verdict = nq_judge(results->items + judged, results->items + results->count);
        status = visit(&verdict, context, error);
        judged = (size_t)(verdict.end - results->items);
    }
    return status;
}
