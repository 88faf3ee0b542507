#include "store/collection.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "base/error.h"

typedef nq_status file_visitor(nq_collection *all, nq_checkpoint *file, nq_error *error);

void nq_collection_close(nq_collection *all)
{
    nq_checkpoint_close(all->merged);
    nq_ranges_free(&all->done);
    free(all->runs.items);
    nq_job_close(&all->job);
}

static nq_status admit(nq_collection *all, const nq_checkpoint *file, nq_error *error)
{
    if (all->job.sum)
        return nq_check_same_job(&all->identity, &file->identity, file->db.path, error);
    all->identity = file->identity;
    return nq_job_restore(&all->job, &all->identity, file->db.path, &(nq_options){0}, NULL, error);
}

static bool is_same_file(const char *path, const char *other)
{
    struct stat a, b;
    return path && other && stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

/* An empty file is passed over: its run has only just begun, or was killed at once. */
static nq_status visit_files(nq_collection *all, const char *const *paths, size_t count,
                             const char *skipped, file_visitor *visit, nq_error *error)
{
    if (!paths || count == 0)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "no checkpoint was given");
    nq_status status = NQ_OK;
    for (size_t i = 0; status == NQ_OK && i < count; i++) {
        if (is_same_file(paths[i], skipped))
            continue;
        nq_checkpoint *file = NULL;
        status = nq_checkpoint_open(paths[i], ACCESS_READ, &file, error);
        if (status == NQ_OK && !file->db.is_empty) {
            status = admit(all, file, error);
            if (status == NQ_OK && visit)
                status = visit(all, file, error);
        }
        nq_checkpoint_close(file);
    }
    if (status == NQ_OK && !all->job.sum)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "%s is empty", paths[0]);
    return status;
}

nq_status nq_collection_add_file(nq_collection *all, nq_checkpoint *file, nq_error *error)
{
    nq_ranges done = {0};
    nq_status status = nq_checkpoint_contents(file, &done, &all->total, error);
    bool fits = nq_ranges_add(&all->done, &done) == NQ_OK;
    for (size_t i = 0; i < file->runs.count; i++)
        fits &= nq_runs_add(&all->runs, &file->runs.items[i]) != 0;
    nq_ranges_free(&done);
    return fits ? status : fail_plainly(error, NQ_ERROR_MEMORY);
}

nq_status nq_collection_add_files(nq_collection *all, const char *const *paths, size_t count,
                                  nq_error *error)
{
    return visit_files(all, paths, count, NULL, nq_collection_add_file, error);
}

typedef struct copy {
    nq_checkpoint *to;
    uint32_t *run_numbers; /* there, by their numbers in the source */
} copy;

static nq_status copy_block(nq_stored_block *block, void *context, nq_error *error)
{
    const copy *self = context;
    for (int i = 0; i < BLOCK_UNITS; i++)
        block->runs[i] = self->run_numbers[block->runs[i]];
    return nq_checkpoint_add_block(self->to, block, error);
}

static nq_status copy_file(nq_collection *all, nq_checkpoint *file, nq_error *error)
{
    copy self = {all->merged, calloc(file->runs.count + 1, sizeof(uint32_t))};
    nq_status status = self.run_numbers ? NQ_OK : fail_plainly(error, NQ_ERROR_MEMORY);
    for (size_t i = 0; status == NQ_OK && i < file->runs.count; i++)
        status =
            nq_checkpoint_add_run(self.to, &file->runs.items[i], &self.run_numbers[i + 1], error);
    if (status == NQ_OK)
        status = nq_checkpoint_scan(file, copy_block, &self, error);
    free(self.run_numbers);
    return status;
}

nq_status nq_collection_merge(nq_collection *all, const char *const *paths, size_t count,
                              const char *output, nq_error *error)
{
    nq_status status = visit_files(all, paths, count, NULL, NULL, error);
    if (status != NQ_OK)
        return status;
    if (count == 1 && !output) {
        status = nq_checkpoint_open(paths[0], ACCESS_READ, &all->merged, error);
        return status == NQ_OK ? admit(all, all->merged, error) : status;
    }
    status = output ? nq_checkpoint_open(output, ACCESS_WRITE, &all->merged, error)
                    : nq_checkpoint_open("a temporary file", ACCESS_TEMPORARY, &all->merged, error);
    if (status != NQ_OK)
        return status;
    nq_database *db = &all->merged->db;
    status = db->is_empty ? nq_checkpoint_create(all->merged, &all->identity, error)
                          : admit(all, all->merged, error);
    if (status == NQ_OK)
        status = nq_database_begin(db, true, error);
    if (status == NQ_OK)
        status = visit_files(all, paths, count, output, copy_file, error);
    if (status == NQ_OK)
        status = nq_database_execute(db, "COMMIT", error);
    db->is_unwanted = status != NQ_OK;
    return status;
}
