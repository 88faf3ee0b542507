#include "store/database.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/error.h"

enum { PATIENT_MILLISECONDS = 30000, BRIEF_MILLISECONDS = 50 };
enum { APPLICATION_ID_OFFSET = 68 };
enum { JOURNAL_SUFFIX_BYTES = sizeof "-journal" - 1 };

nq_status nq_database_damaged(const nq_database *db, const char *part, nq_error *error)
{
    return NQ_FAIL(error, NQ_ERROR_FILE, "%s is damaged: %s", db->path, part);
}

static nq_status system_failure(const nq_database *db, const char *action, int number,
                                nq_error *error)
{
    return NQ_FAIL(error, NQ_ERROR_FILE, "cannot %s %s: %s", action, db->path, strerror(number));
}

static nq_status check_in_place(const nq_database *db, nq_error *error)
{
    if (!db->full_path || nq_file_lock_is_on(&db->lock, db->full_path))
        return NQ_OK;
    return NQ_FAIL(error, NQ_ERROR_FILE, "%s was deleted, moved or replaced during the run",
                   db->path);
}

/* Every write makes a journal beside the file. SQLite blames the file itself if it cannot. */
static nq_status check_journal(const nq_database *db, nq_error *error)
{
    if (sqlite3_extended_errcode(db->sqlite) == SQLITE_READONLY_ROLLBACK)
        return NQ_FAIL(error, NQ_ERROR_FILE,
                       "%s is read-only, but has an unfinished write to roll back; copy it and its "
                       "journal to a writable folder",
                       db->path);
    if (strlen(strrchr(db->full_path, '/') + 1) + JOURNAL_SUFFIX_BYTES > NAME_MAX)
        return NQ_FAIL(error, NQ_ERROR_FILE,
                       "cannot write %s: its name is over %d bytes, too long for its journal",
                       db->path, NAME_MAX - JOURNAL_SUFFIX_BYTES);
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", db->full_path);
    if (faccessat(AT_FDCWD, dirname(path), W_OK, AT_EACCESS) != 0)
        return NQ_FAIL(error, NQ_ERROR_FILE,
                       "cannot write %s: its journal needs a writable folder: %s", db->path,
                       strerror(errno));
    return NQ_OK;
}

static nq_status sqlite_failure(const nq_database *db, nq_error *error)
{
    int code = sqlite3_errcode(db->sqlite), number = sqlite3_system_errno(db->sqlite);
    if (code == SQLITE_NOMEM)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    /* SQLite's own message might quote the damaged bytes. */
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR)
        return nq_database_damaged(db, "its tables cannot be read", error);
    bool maybe_journal = code == SQLITE_READONLY || code == SQLITE_CANTOPEN ||
                         sqlite3_extended_errcode(db->sqlite) == SQLITE_IOERR_DELETE;
    if (db->full_path && (check_in_place(db, error) != NQ_OK ||
                          (maybe_journal && check_journal(db, error) != NQ_OK)))
        return NQ_ERROR_FILE;
    if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && number)
        return system_failure(db, "use", number, error);
    return NQ_FAIL(error, NQ_ERROR_FILE, "cannot use %s: %s", db->path, sqlite3_errmsg(db->sqlite));
}

static nq_status not_a_checkpoint(const nq_database *db, nq_error *error)
{
    return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "%s is not an nqueens checkpoint", db->path);
}

/* Each value's hash seeds the next. An integer is hashed as its decimal digits. */
static void checksum(sqlite3_context *call, int count, sqlite3_value **values)
{
    XXH64_hash_t hash = 0;
    for (int i = 0; i < count; i++) {
        const void *bytes = sqlite3_value_blob(values[i]);
        hash = XXH3_64bits_withSeed(bytes, (size_t)sqlite3_value_bytes(values[i]), hash);
    }
    sqlite3_result_int64(call, (int64_t)hash);
}

/* A long path would crowd the cause out of a message. */
static void set_shown_path(nq_database *db, const char *path)
{
    size_t length = strlen(path);
    const char *end =
        length < sizeof db->path ? path : path + length - (sizeof db->path - sizeof "...");
    while (end != path && (*end & 0xc0) == 0x80) /* within a UTF-8 character */
        end++;
    snprintf(db->path, sizeof db->path, "%s%s", end == path ? "" : "...", end);
}

static nq_status lock_file(nq_database *db, const char *path, bool writes, nq_error *error)
{
    struct stat file;
    if (stat(path, &file) == 0 && !S_ISREG(file.st_mode))
        return not_a_checkpoint(db, error);
    int failure = nq_file_lock_take(&db->lock, path, writes);
    if (failure == ENOMEM)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    if (failure == EAGAIN)
        return NQ_FAIL(error, NQ_ERROR_FILE, "%s is locked: another run is writing to it",
                       db->path);
    if (failure)
        return system_failure(db, writes ? "write" : "read", failure, error);
    /* Another process may have come and gone between the file's making and its locking. */
    db->is_new = db->lock.made_file && stat(path, &file) == 0 && file.st_size == 0;
    return NQ_OK;
}

/* SQLite takes no absolute path for a URI or for ":memory:". */
static nq_status resolve_path(nq_database *db, const char *path, nq_error *error)
{
    db->full_path = realpath(path, NULL);
    int failure = db->full_path ? 0 : errno;
    if (failure && db->is_new)
        unlink(path); /* closing could not find it */
    if (failure && failure != ENAMETOOLONG)
        return system_failure(db, "use", failure, error);
    const sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    if (!system)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    int longest = system->mxPathname - JOURNAL_SUFFIX_BYTES;
    if (!db->full_path || strlen(db->full_path) > (size_t)longest)
        return NQ_FAIL(error, NQ_ERROR_FILE,
                       "cannot use %s: its full path is longer than the %d bytes that SQLite takes",
                       db->path, longest);
    return NQ_OK;
}

/* Even a reader may write, to roll back the journal that a kill has left. */
static nq_status connect_to(nq_database *db, const char *path, nq_error *error)
{
    if (sqlite3_open_v2(path, &db->sqlite, SQLITE_OPEN_READWRITE, NULL) == SQLITE_CANTOPEN)
        return system_failure(db, "open", sqlite3_system_errno(db->sqlite), error);
    int code = sqlite3_errcode(db->sqlite);
    if (code == SQLITE_OK)
        code = sqlite3_create_function(db->sqlite, "checksum", -1, SQLITE_UTF8, NULL, checksum,
                                       NULL, NULL);
    if (code == SQLITE_OK)
        code = sqlite3_busy_timeout(db->sqlite, PATIENT_MILLISECONDS);
    return code == SQLITE_OK ? NQ_OK : sqlite_failure(db, error);
}

/* Comes before any statement, since SQLite would recover another program's database, and takes a
 * file of one byte for an empty one. It reads through SQLite's handle, because closing another
 * would drop the locks of every connection in the process. */
static nq_status check_signature(const nq_database *db, nq_error *error)
{
    sqlite3_file *file;
    sqlite3_file_control(db->sqlite, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    uint32_t id = 0;
    if (file->pMethods->xRead(file, &id, 1, 0) == SQLITE_IOERR_SHORT_READ)
        return NQ_OK;
    int code = file->pMethods->xRead(file, &id, sizeof id, APPLICATION_ID_OFFSET);
    if (code != SQLITE_OK && code != SQLITE_IOERR_SHORT_READ)
        return system_failure(db, "read", errno, error);
    return ntohl(id) == NQ_APPLICATION_ID ? NQ_OK : not_a_checkpoint(db, error);
}

static nq_status check_version(sqlite3_stmt *row, void *context, nq_error *error)
{
    nq_database *db = context;
    db->is_empty = sqlite3_column_int(row, 0) == 0;
    int version = sqlite3_column_int(row, 1);
    if (db->is_empty || (version >= 1 && version <= NQ_FORMAT_VERSION))
        return NQ_OK;
    if (version < 1)
        return nq_database_damaged(db, "it has no format version", error);
    return NQ_FAIL(error, NQ_ERROR_UNSUPPORTED,
                   "%s has the newer checkpoint format %d; nqueens %s reads formats up to %d",
                   db->path, version, nq_version(), NQ_FORMAT_VERSION);
}

nq_status nq_database_open(nq_database *db, const char *path, nq_access access, nq_error *error)
{
    *db = (nq_database){.is_empty = true};
    if (!path || !*path)
        return NQ_FAIL(error, NQ_ERROR_ARGUMENT, "a checkpoint needs a file name");
    set_shown_path(db, path);
    if (access == ACCESS_TEMPORARY)
        return connect_to(db, "", error);
    nq_status status = lock_file(db, path, access == ACCESS_WRITE, error);
    if (status == NQ_OK)
        status = resolve_path(db, path, error);
    if (status == NQ_OK)
        status = connect_to(db, db->full_path, error);
    if (status == NQ_OK)
        status = check_signature(db, error);
    if (status == NQ_OK)
        status = nq_database_execute(db, "PRAGMA cell_size_check = ON", error);
    const char *versions = "SELECT * FROM pragma_application_id, pragma_user_version";
    if (status == NQ_OK)
        status = nq_database_query(db, error, (nq_query){versions, "", check_version, db});
    /* Deleting the journal is what commits. Only EXTRA syncs the folder after that. */
    if (status == NQ_OK)
        status = nq_database_execute(db, "PRAGMA synchronous = EXTRA", error);
    return status;
}

void nq_database_close(nq_database *db)
{
    bool removes = db->is_new && (db->is_empty || db->is_unwanted) && db->full_path;
    sqlite3_finalize(db->last_statement);
    sqlite3_close(db->sqlite);
    if (removes && nq_file_lock_is_on(&db->lock, db->full_path))
        unlink(db->full_path);
    nq_file_lock_release(&db->lock);
    free(db->full_path);
}

nq_status nq_database_execute(nq_database *db, const char *statements, nq_error *error)
{
    bool done = sqlite3_exec(db->sqlite, statements, NULL, NULL, NULL) == SQLITE_OK;
    return done ? NQ_OK : sqlite_failure(db, error);
}

nq_status nq_database_begin(nq_database *db, bool patient, nq_error *error)
{
    /* SQLite would first roll back the journal of any file that has taken this one's place. */
    if (check_in_place(db, error) != NQ_OK)
        return NQ_ERROR_FILE;
    sqlite3_busy_timeout(db->sqlite, patient ? PATIENT_MILLISECONDS : BRIEF_MILLISECONDS);
    nq_status status = nq_database_execute(db, "BEGIN EXCLUSIVE", error);
    bool busy = sqlite3_errcode(db->sqlite) == SQLITE_BUSY;
    sqlite3_busy_timeout(db->sqlite, PATIENT_MILLISECONDS);
    return busy && !patient ? NQ_INCOMPLETE : status;
}

nq_status nq_database_end(nq_database *db, nq_status status, nq_error *error)
{
    if (status == NQ_OK)
        status = nq_database_execute(db, "COMMIT", error);
    if (!sqlite3_get_autocommit(db->sqlite))
        sqlite3_exec(db->sqlite, "ROLLBACK", NULL, NULL, NULL);
    return status;
}

static int prepare(nq_database *db, const char *sql, sqlite3_stmt **statement)
{
    *statement = db->last_statement;
    db->last_statement = NULL;
    if (*statement && strcmp(sqlite3_sql(*statement), sql) == 0)
        return SQLITE_OK;
    sqlite3_finalize(*statement);
    return sqlite3_prepare_v2(db->sqlite, sql, -1, statement, NULL);
}

static int bind_parameters(sqlite3_stmt *statement, const char *types, va_list values)
{
    int code = SQLITE_OK;
    for (int i = 0; code == SQLITE_OK && types[i]; i++) {
        if (types[i] == 'i') {
            code = sqlite3_bind_int64(statement, i + 1, va_arg(values, int64_t));
        } else if (types[i] == 't') {
            code = sqlite3_bind_text(statement, i + 1, va_arg(values, char *), -1, SQLITE_STATIC);
        } else {
            const void *bytes = va_arg(values, void *);
            code =
                sqlite3_bind_blob64(statement, i + 1, bytes, va_arg(values, size_t), SQLITE_STATIC);
        }
    }
    return code;
}

nq_status nq_database_query(nq_database *db, nq_error *error, nq_query query, ...)
{
    sqlite3_stmt *statement;
    int code = prepare(db, query.sql, &statement);
    if (code == SQLITE_OK) {
        va_list values;
        va_start(values, query);
        code = bind_parameters(statement, query.types, values);
        va_end(values);
    }
    nq_status status = NQ_OK;
    if (code == SQLITE_OK)
        while (status == NQ_OK && (code = sqlite3_step(statement)) == SQLITE_ROW)
            status = query.on_row ? query.on_row(statement, query.context, error) : NQ_OK;
    if (status == NQ_OK && code != SQLITE_DONE)
        status = sqlite_failure(db, error);
    sqlite3_reset(statement);
    sqlite3_finalize(db->last_statement); /* that of a query within on_row */
    db->last_statement = statement;
    return status;
}
