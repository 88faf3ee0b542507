/* Records an audit in the files that it has audited. */
#include <stdlib.h>

#include "base/error.h"
#include "count/recheck.h"

/* The writer's lock would not show a count on another host, where locks reach only one. */
static nq_status check_unused(const char *path, nq_error *error)
{
    nq_checkpoint *file = NULL;
    nq_status status = nq_checkpoint_open(path, ACCESS_READ, &file, error);
    if (status != NQ_OK)
        return status;
    if (nq_file_lock_has_writer(&file->db.lock))
        status = nq_database_locked(&file->db, error);
    else if (nq_runs_maybe_live(&file->runs))
        status = NQ_FAIL(error, NQ_ERROR_FILE,
                         "%s may be in use: a run has saved to it lately, and has not ended",
                         file->db.path);
    nq_checkpoint_close(file);
    return status;
}

/* Migrating shuts out the release that wrote a file. Only a difference is reason for that. */
static nq_status record_in(nq_recheck *check, const nq_collected_file *file, nq_results *results,
                           nq_error *error)
{
    if (file->format < NQ_FORMAT_VERSION &&
        !(check->run.units_differed && check->first_differing.file == results->items[0].file))
        return NQ_FAIL(error, NQ_ERROR_UNSUPPORTED, "%.200s has format %d, which keeps no audits",
                       file->path, file->format);
    nq_checkpoint *opened = NULL;
    nq_status status = check_unused(file->path, error);
    if (status == NQ_OK)
        status = nq_collection_open_output(&check->all, file->path, &opened, error);
    if (status != NQ_OK)
        return status;
    status = opened->db.is_new
                 ? NQ_FAIL(error, NQ_ERROR_FILE, "%.200s was deleted or moved", file->path)
                 : nq_checkpoint_save_run(opened, &check->run, results, true, error);
    opened->db.is_unwanted = true;
    nq_checkpoint_close(opened);
    if (status == NQ_OK && check->request->on_change)
        check->request->on_change(&(nq_stored_file){.path = file->path, .format = file->format},
                                  check->request->context);
    return status;
}

static int by_file(const void *left, const void *right)
{
    uint32_t a = ((const nq_unit_result *)left)->file, b = ((const nq_unit_result *)right)->file;
    return (a > b) - (a < b);
}

void nq_record_beside_units(nq_recheck *check, nq_audit_result *result)
{
    nq_unit_result *items = check->results.items;
    size_t count = check->results.count;
    if (count)
        qsort(items, count, sizeof *items, by_file);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && items[end].file == items[first].file)
            end++;
        nq_results own = {items + first, end - first, 0};
        const nq_collected_file *file = &check->all.files[items[first].file];
        if (record_in(check, file, &own, &result->not_recorded) == NQ_OK)
            result->units_recorded += own.count;
    }
}
