/* Checkpoint files as a program meets them: its descriptors, its other calls and its rights. */
#include <fcntl.h>
#include <glob.h>
#include <pthread.h>
#include <sys/stat.h>

#include "store/checkpoint.h"
#include "support/scratch_folder.h"

static const char *const PATH = "a.db";

/* Where SQLite's file format puts its readers' locks, and where a checkpoint has its writer's. */
enum { SQLITE_SHARED_BYTE = 0x40000002, WRITER_BYTE = 0 };

static nq_checkpoint *open_file(nq_access access)
{
    nq_checkpoint *file = NULL;
    assert_int_equal(nq_checkpoint_open(PATH, access, &file, NULL), NQ_OK);
    return file;
}

static void printing_to_closed_descriptors_spares_the_file(UNUSED_STATE)
{
    assert_int_equal(count_into(PATH, NQ_KIND_ALL, 1, NULL), NQ_SHARD_DONE);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        int saved = dup(descriptor);
        close(descriptor);
        nq_checkpoint *file = NULL;
        nq_status status = nq_checkpoint_open(PATH, ACCESS_WRITE, &file, NULL);
        ssize_t written = write(descriptor, "progress", 8);
        nq_checkpoint_close(file);
        if (saved >= 0) {
            dup2(saved, descriptor);
            close(saved);
        }
        assert_int_equal(status, NQ_OK);
        assert_int_equal(written, -1);
    }
    assert_int_equal(count_into(PATH, NQ_KIND_ALL, 0, NULL), NQ_OK);
}

static nq_status read_integer(sqlite3_stmt *row, void *context,
                              nq_error *error __attribute__((unused)))
{
    *(int *)context = sqlite3_column_int(row, 0);
    return NQ_OK;
}

static void commits_sync_the_folder(UNUSED_STATE)
{
    enum { SYNCHRONOUS_EXTRA = 3 };
    nq_checkpoint *file = open_file(ACCESS_WRITE);
    int level = 0;
    nq_query query = {"PRAGMA synchronous", "", read_integer, &level};
    assert_int_equal(nq_database_query(&file->db, NULL, query), NQ_OK);
    assert_int_equal(level, SYNCHRONOUS_EXTRA);
    nq_checkpoint_close(file);
}

/* Asked this way, the kernel reports this process's locks as another process would meet them. */
static int lock_on(int descriptor, off_t byte)
{
    struct flock probe = {.l_type = F_WRLCK, .l_start = byte, .l_len = 1};
    assert_int_equal(fcntl(descriptor, F_OFD_GETLK, &probe), 0);
    return probe.l_type;
}

static void a_call_that_ends_leaves_the_locks_of_the_others(UNUSED_STATE)
{
    assert_int_equal(count_into(PATH, NQ_KIND_ALL, 1, NULL), NQ_SHARD_DONE);
    int observer = open(PATH, O_RDWR);
    nq_checkpoint *writer = open_file(ACCESS_WRITE), *reader = open_file(ACCESS_READ);
    nq_checkpoint *brief_reader = open_file(ACCESS_READ);

    nq_error error;
    assert_int_equal(nq_database_begin(&writer->db, true, NULL), NQ_OK);
    assert_int_equal(count_into(PATH, NQ_KIND_ALL, 0, &error), NQ_ERROR_FILE);
    assert_contains(error.message, "locked");
    nq_checkpoint_close(brief_reader);
    assert_int_equal(lock_on(observer, SQLITE_SHARED_BYTE), F_WRLCK);
    assert_int_equal(lock_on(observer, WRITER_BYTE), F_WRLCK);
    assert_int_equal(nq_database_execute(&writer->db, "COMMIT", NULL), NQ_OK);

    assert_int_equal(nq_database_execute(&reader->db, "BEGIN; SELECT * FROM job", NULL), NQ_OK);
    nq_checkpoint_close(writer);
    assert_int_equal(lock_on(observer, SQLITE_SHARED_BYTE), F_RDLCK);
    assert_int_equal(lock_on(observer, WRITER_BYTE), F_UNLCK);
    assert_int_equal(nq_database_execute(&reader->db, "COMMIT", NULL), NQ_OK);

    assert_int_equal(count_into(PATH, NQ_KIND_ALL, 0, NULL), NQ_OK);
    nq_checkpoint_close(reader);
    close(observer);
}

typedef struct watcher {
    nq_cancel finished;
    nq_status status;
} watcher;

static void *summarize_until_finished(void *context)
{
    watcher *self = context;
    nq_summary summary = {.struct_size = sizeof summary};
    do {
        self->status = nq_summarize(&PATH, 1, NULL, &summary, NULL);
        usleep(1000);
    } while (self->status == NQ_OK && !nq_cancel_requested(&self->finished));
    return NULL;
}

static void a_thread_reads_beside_running_counts(UNUSED_STATE)
{
    assert_int_equal(count_into(PATH, NQ_KIND_ALL, 1, NULL), NQ_SHARD_DONE);
    watcher reader = {0};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, summarize_until_finished, &reader), 0);
    int totals = 0;
    for (int round = 0; round < 20; round++)
        totals += count_into(PATH, NQ_KIND_ALL, 0, NULL) == NQ_OK;
    nq_cancel_request(&reader.finished);
    pthread_join(thread, NULL);
    assert_int_equal(totals, 20);
    assert_int_equal(reader.status, NQ_OK);
}

static void a_merge_with_gaps_names_its_job(UNUSED_STATE)
{
    assert_int_equal(count_into(PATH, NQ_KIND_DISTINCT, 1, NULL), NQ_SHARD_DONE);
    nq_request job = {.struct_size = sizeof job};
    nq_result result = {.struct_size = sizeof result};
    assert_int_equal(nq_merge(&PATH, 1, NULL, &job, &result, NULL), NQ_INCOMPLETE);
    assert_int_equal(job.size, 10);
    assert_int_equal(job.kind, NQ_KIND_DISTINCT);
}

static void cancel_at_shard(const nq_shard_report *shard __attribute__((unused)), void *cancel)
{
    nq_cancel_request(cancel);
}

/* Shards are reported after the reading and before the writing, so this cancels each in turn. */
static void a_cancelled_merge_writes_nothing(UNUSED_STATE)
{
    assert_int_equal(count_into(PATH, NQ_KIND_ALL, 1, NULL), NQ_SHARD_DONE);
    nq_cancel cancel = {0};
    nq_review_request request = {sizeof request,
                                 &PATH,
                                 1,
                                 .output = "out.db",
                                 .on_shard = cancel_at_shard,
                                 .context = &cancel,
                                 .cancel = &cancel};
    nq_summary summary = {.struct_size = sizeof summary};
    assert_int_equal(nq_review(&request, NULL, &summary, NULL, NULL), NQ_CANCELLED);
    glob_t found;
    assert_int_equal(glob("out.db*", 0, NULL, &found), GLOB_NOMATCH);
    globfree(&found);
    request.output = NULL;
    assert_int_equal(nq_review(&request, NULL, &summary, NULL, NULL), NQ_CANCELLED);
}

static void a_read_only_folder_is_named_as_the_cause(UNUSED_STATE)
{
    enum { NOBODY = 65534 };
    assert_int_equal(count_into(PATH, NQ_KIND_ALL, 1, NULL), NQ_SHARD_DONE);
    assert_int_equal(chmod(PATH, 0666), 0);
    bool is_root = geteuid() == 0; /* who may write anywhere */
    if (is_root && seteuid(NOBODY) != 0)
        skip();
    assert_true(!is_root || seteuid(0) == 0);

    assert_int_equal(chmod(".", 0555), 0);
    assert_true(!is_root || seteuid(NOBODY) == 0);
    nq_error error;
    nq_summary summary = {.struct_size = sizeof summary};
    nq_status counted = count_into(PATH, NQ_KIND_ALL, 0, &error);
    nq_status summarized = nq_summarize(&PATH, 1, NULL, &summary, NULL);
    assert_true(!is_root || seteuid(0) == 0);
    assert_int_equal(chmod(".", 0700), 0);

    assert_int_equal(counted, NQ_ERROR_FILE);
    assert_contains(error.message, "needs a writable folder");
    assert_int_equal(summarized, NQ_OK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_IN_SCRATCH_FOLDER(printing_to_closed_descriptors_spares_the_file),
        TEST_IN_SCRATCH_FOLDER(commits_sync_the_folder),
        TEST_IN_SCRATCH_FOLDER(a_call_that_ends_leaves_the_locks_of_the_others),
        TEST_IN_SCRATCH_FOLDER(a_thread_reads_beside_running_counts),
        TEST_IN_SCRATCH_FOLDER(a_merge_with_gaps_names_its_job),
        TEST_IN_SCRATCH_FOLDER(a_cancelled_merge_writes_nothing),
        TEST_IN_SCRATCH_FOLDER(a_read_only_folder_is_named_as_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
