#include "store/collection.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "base/array.h"
#include "base/error.h"
#include "store/block.h"
#include "store/findings.h"

/* A row is one file's block, with the collection's run numbers. The cache is given in KiB, and
 * keeps the pool of all but the largest jobs off the disk. Nothing here is ever rolled back. */
static const char POOL_SCHEMA[] = "PRAGMA cache_size = -32768; PRAGMA journal_mode = OFF; BEGIN;"
                                  "CREATE TABLE pool (block INTEGER, file INTEGER, units BLOB);"
                                  "CREATE INDEX pool_in_order ON pool (block)";

static void close_current(nq_collection *all)
{
    nq_checkpoint_close(all->current);
    free(all->run_numbers);
    all->current = NULL;
    all->run_numbers = NULL;
}

void nq_collection_close(nq_collection *all)
{
    close_current(all);
    nq_database_close(&all->pool);
    for (size_t i = 0; i < all->file_count; i++)
        free(all->files[i].path);
    free(all->files);
    for (size_t i = 0; i < all->folder_count; i++)
        free(all->folders[i]);
    free((void *)all->folders);
    free(all->runs.items);
    free(all->left_out.items);
    nq_job_close(&all->job);
    *all = (nq_collection){0};
}

static nq_status heed_monitor(const nq_collection *all, nq_error *error)
{
    return all->spec.monitor ? nq_monitor_check(all->spec.monitor, error) : NQ_OK;
}

static nq_status admit_job(nq_collection *all, const nq_checkpoint *file, nq_error *error)
{
    static const nq_options defaults;
    if (all->has_identity)
        return nq_check_same_job(&all->identity, &file->identity, file->db.path, error);
    all->identity = file->identity;
    all->has_identity = true;
    nq_status status =
        nq_job_restore(&all->job, &all->identity, file->db.path,
                       all->spec.options ? all->spec.options : &defaults, all->spec.monitor, error);
    all->sum = all->job.sum;
    return status;
}

static bool is_left_out(const nq_collection_spec *spec, const char *host)
{
    for (size_t i = 0; i < spec->without_host_count; i++)
        if (strcmp(spec->without_hosts[i], host) == 0)
            return true;
    return false;
}

static nq_status admit_runs(nq_collection *all, nq_collected_file *entry, nq_error *error)
{
    const nq_runs *runs = &all->current->runs;
    all->run_numbers = calloc(runs->count + 1, sizeof *all->run_numbers);
    if (!all->run_numbers)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    for (size_t i = 0; i < runs->count; i++) {
        const nq_run_record *run = &runs->items[i];
        bool left_out = is_left_out(&all->spec, run->host);
        uint32_t number = nq_runs_add(left_out ? &all->left_out : &all->runs, run);
        if (!number)
            return fail_plainly(error, NQ_ERROR_MEMORY);
        all->run_numbers[i + 1] = left_out ? 0 : number;
        if (entry->has_writer && run->rank == 0)
            entry->live_run = all->run_numbers[i + 1];
    }
    return NQ_OK;
}

/* Gives the current file's results the collection's run numbers, and drops those left out. */
static void renumber(const nq_collection *all, nq_results *block)
{
    size_t kept = 0;
    for (size_t i = 0; i < block->count; i++) {
        block->items[kept] = block->items[i];
        block->items[kept].run = all->run_numbers[block->items[i].run];
        kept += block->items[kept].run != 0;
    }
    block->count = kept;
    nq_results_sort(block);
}

/* A run may have saved more while it was read. Its record must cover all its results. */
static nq_status scan_current(nq_collection *all, nq_block_visitor *visit, void *context,
                              nq_error *error)
{
    nq_status status = nq_checkpoint_scan(all->current, visit, context, error);
    const nq_runs *runs = &all->current->runs;
    for (size_t i = 0; i < runs->count; i++)
        if (all->run_numbers[i + 1])
            nq_run_update(&all->runs.items[all->run_numbers[i + 1] - 1], &runs->items[i]);
    return status;
}

static nq_status pool_block(nq_results *block, void *context, nq_error *error)
{
    nq_collection *all = context;
    renumber(all, block);
    if (block->count == 0)
        return NQ_OK;
    size_t size = 0;
    uint8_t *bytes = nq_block_pack(block, &size);
    if (!bytes)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    nq_query insert = {.sql = "INSERT INTO pool VALUES (?1, ?2, ?3)", .types = "iib"};
    nq_status status =
        nq_database_query(&all->pool, error, insert, block->items[0].unit / BLOCK_UNITS,
                          (int64_t)all->file_count - 1, bytes, size);
    free(bytes);
    return status == NQ_OK ? heed_monitor(all, error) : status;
}

static nq_status pool_current(nq_collection *all, nq_error *error)
{
    nq_status status = NQ_OK;
    if (!all->pool.sqlite) {
        status = nq_database_open(&all->pool, "a temporary file", ACCESS_TEMPORARY, error);
        if (status == NQ_OK)
            status = nq_database_execute(&all->pool, POOL_SCHEMA, error);
    }
    if (status == NQ_OK && !all->current->db.is_empty)
        status = scan_current(all, pool_block, all, error);
    close_current(all);
    return status == NQ_OK ? heed_monitor(all, error) : status;
}

static bool add_folder(nq_collection *all, const char *full_path)
{
    size_t length = (size_t)(strrchr(full_path, '/') - full_path);
    char *folder = strndup(full_path, length ? length : 1);
    size_t known = 0;
    while (folder && known < all->folder_count && strcmp(all->folders[known], folder) != 0)
        known++;
    if (folder && known == all->folder_count)
        all->folders[all->folder_count++] = folder;
    else
        free(folder);
    return folder != NULL;
}

/* An empty file is passed over: its run has only just begun, or was killed at once. */
static nq_status add_file(nq_collection *all, const char *path, nq_collected_file role,
                          nq_error *error)
{
    nq_status status = all->current ? pool_current(all, error) : NQ_OK;
    if (status == NQ_OK)
        status = nq_checkpoint_open(path, ACCESS_READ, &all->current, error);
    if (status != NQ_OK)
        return status;
    nq_checkpoint *file = all->current;
    nq_collected_file *files =
        with_room(all->files, all->file_count, &all->file_capacity, sizeof *files);
    if (!files)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    all->files = files;
    nq_collected_file *entry = &files[all->file_count++];
    *entry = role;
    entry->path = strdup(path);
    if (!entry->path || (!role.holds_findings && !add_folder(all, file->db.full_path)))
        return fail_plainly(error, NQ_ERROR_MEMORY);
    if (file->db.is_empty)
        return NQ_OK;
    entry->format = file->format;
    entry->has_writer = nq_file_lock_has_writer(&file->db.lock);
    status = admit_job(all, file, error);
    return status == NQ_OK ? admit_runs(all, entry, error) : status;
}

static bool is_same_file(const char *path, const char *other)
{
    struct stat a, b;
    return path && other && stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static bool exists(const char *path)
{
    return is_same_file(path, path);
}

/* The findings come last, so that their results sort after the same ones of other files. */
static nq_status add_files(nq_collection *all, nq_error *error)
{
    const nq_collection_spec *spec = &all->spec;
    bool output_unread = exists(spec->output);
    nq_status status = NQ_OK;
    for (size_t i = 0; status == NQ_OK && i < spec->path_count; i++) {
        bool is_output = is_same_file(spec->paths[i], spec->output);
        output_unread &= !is_output;
        status = add_file(all, spec->paths[i], (nq_collected_file){.is_output = is_output}, error);
    }
    if (status == NQ_OK && !all->has_identity)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "%s is empty", spec->paths[0]);
    if (status == NQ_OK && output_unread)
        status = add_file(all, spec->output, (nq_collected_file){.is_output = true}, error);
    for (size_t i = 0; status == NQ_OK && i <= all->folder_count; i++) {
        char path[PATH_MAX];
        const char *folder = i < all->folder_count ? all->folders[i] : NULL;
        if (nq_findings_path(folder, &all->identity, path) && exists(path))
            status = add_file(all, path, (nq_collected_file){.holds_findings = true}, error);
    }
    return status == NQ_OK && all->pool.sqlite ? pool_current(all, error) : status;
}

nq_status nq_collection_open(nq_collection *all, nq_collection_spec spec, nq_error *error)
{
    *all = (nq_collection){
        .spec = spec, .sum = spec.known_sum, .has_identity = spec.known_job != NULL};
    if (!spec.paths || spec.path_count == 0)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "no checkpoint was given");
    if (spec.known_job)
        all->identity = *spec.known_job;
    all->folders = (char **)calloc(spec.path_count + 1, sizeof *all->folders);
    nq_status status = all->folders ? add_files(all, error) : fail_plainly(error, NQ_ERROR_MEMORY);
    /* A misspelt name would leave the faulty host's results in. */
    for (size_t i = 0; status == NQ_OK && i < spec.without_host_count; i++)
        if (!nq_runs_have_host(&all->left_out, spec.without_hosts[i]))
            status = NQ_FAIL(error, NQ_ERROR_ARGUMENT, "no run was on a host named '%.256s'",
                             spec.without_hosts[i]);
    return status;
}

typedef struct scan {
    nq_collection *all;
    nq_verdict_visitor *visit;
    void *context;
    nq_results gathered; /* of one block, from the pool */
} scan;

static nq_status judge_block(const scan *self, const nq_results *block, nq_error *error)
{
    nq_status status = heed_monitor(self->all, error);
    for (size_t judged = 0; status == NQ_OK && judged < block->count;) {
        nq_verdict verdict = nq_judge(block->items + judged, block->items + block->count,
                                      &self->all->runs, self->all->sum);
        status = self->visit(&verdict, self->context, error);
        judged = (size_t)(verdict.end - block->items);
    }
    return status;
}

static nq_status judge_lone_block(nq_results *block, void *context, nq_error *error)
{
    const scan *self = context;
    renumber(self->all, block);
    return judge_block(self, block, error);
}

/* Keeps a finding only if the other files have its unit, and lack the finding itself. */
static void sift_findings(nq_collection *all, nq_results *block)
{
    nq_unit_result *items = block->items;
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < block->count; first = end) {
        bool is_held = false;
        for (; end < block->count && items[end].unit == items[first].unit; end++)
            is_held |= !all->files[items[end].file].holds_findings;
        for (size_t i = first; is_held && i < end; i++) {
            bool is_finding = all->files[items[i].file].holds_findings;
            if (is_finding && kept && is_same_result(&items[kept - 1], &items[i]))
                continue;
            all->has_outside_findings |= is_finding;
            items[kept++] = items[i];
        }
    }
    block->count = kept;
}

static nq_status judge_gathered(scan *self, nq_error *error)
{
    nq_results_sort(&self->gathered);
    sift_findings(self->all, &self->gathered);
    nq_status status = judge_block(self, &self->gathered, error);
    self->gathered.count = 0;
    return status;
}

static nq_status gather_row(sqlite3_stmt *row, void *context, nq_error *error)
{
    scan *self = context;
    nq_results *gathered = &self->gathered;
    nq_packed_block packed = {.format = NQ_FORMAT_VERSION,
                              .number = (uint64_t)sqlite3_column_int64(row, 0),
                              .bytes = sqlite3_column_blob(row, 2)};
    packed.size = (size_t)sqlite3_column_bytes(row, 2);
    if (gathered->count && gathered->items[0].unit / BLOCK_UNITS != packed.number) {
        nq_status status = judge_gathered(self, error);
        if (status != NQ_OK)
            return status;
    }
    size_t first = gathered->count;
    nq_status status = nq_block_unpack(packed, gathered);
    uint32_t file = (uint32_t)sqlite3_column_int64(row, 1);
    for (size_t i = first; i < gathered->count; i++)
        gathered->items[i].file = file;
    return status == NQ_OK ? NQ_OK : fail_plainly(error, status);
}

nq_status nq_collection_scan(nq_collection *all, nq_verdict_visitor *visit, void *context,
                             nq_error *error)
{
    scan self = {.all = all, .visit = visit, .context = context};
    if (all->current)
        return scan_current(all, judge_lone_block, &self, error);
    nq_query select = {"SELECT block, file, units FROM pool ORDER BY block", "", gather_row, &self};
    nq_status status = nq_database_query(&all->pool, error, select);
    if (status == NQ_OK)
        status = judge_gathered(&self, error);
    free(self.gathered.items);
    return status;
}

nq_status nq_collection_open_output(const nq_collection *all, const char *path,
                                    nq_checkpoint **file, nq_error *error)
{
    nq_checkpoint *output = NULL;
    nq_status status = nq_checkpoint_open(path, ACCESS_WRITE, &output, error);
    if (status != NQ_OK)
        return status;
    status = output->db.is_empty
                 ? nq_checkpoint_create(output, &all->identity, error)
                 : nq_check_same_job(&all->identity, &output->identity, output->db.path, error);
    if (status == NQ_OK)
        *file = output;
    else
        nq_checkpoint_close(output);
    return status;
}
