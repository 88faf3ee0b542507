/* Each row is one write under a lock, so rows of two runs never mix, and a run that is killed keeps
 * those that it has finished. The file is opened afresh for each, in case it has been replaced. */
#include "bench/history.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "output/messages.h"
#include "output/record.h"
#include "reports/csv_reader.h"

enum { LONGEST_LINE = 4096 }; /* several times the header's length, and any row's */

static exit_status cannot_append(const char *path, const char *cause)
{
    return FAIL(STATUS_FAILED, "cannot append to %s: %s", path, cause);
}

static bool read_at(int file, off_t offset, char text[LONGEST_LINE + 1])
{
    ssize_t length = pread(file, text, LONGEST_LINE, offset);
    text[length > 0 ? length : 0] = '\0';
    return length >= 0;
}

static bool is_header_of(json_t *record, char *text)
{
    csv_reader reader = csv_open(text);
    json_t *header = csv_next_row(&reader), *value;
    bool same = reader.separator == ',' && json_array_size(header) == json_object_size(record);
    size_t column = 0;
    const char *key;
    json_object_foreach (record, key, value)
        same = same && strcmp(key, json_string_value(json_array_get(header, column++))) == 0;
    json_decref(header);
    return same;
}

/* A crash or an editor may have left the last line open, even within quotes. */
static void end_last_line(FILE *addition, const char *tail)
{
    const char *line = strrchr(tail, '\n');
    line = line ? line + 1 : tail;
    bool quoted = false;
    for (const char *at = line; *at; at++)
        quoted ^= *at == '"';
    if (*line)
        fputs(quoted ? "\"\n" : "\n", addition);
}

/* After a failure, such as a full disk, the file is as long as it was. */
static bool write_all(int file, off_t size, const char *text, size_t bytes)
{
    ssize_t written = 0;
    for (; bytes > 0 && (written = write(file, text, bytes)) > 0; bytes -= written)
        text += written;
    if (bytes == 0 && fsync(file) == 0)
        return true;
    int cause = errno;
    if (ftruncate(file, size) == 0)
        errno = cause;
    return false;
}

static exit_status extend(int file, const char *path, json_t *record, bool with_row)
{
    struct stat facts;
    if (fcntl(file, F_SETLKW, &(struct flock){.l_type = F_WRLCK}) != 0 || fstat(file, &facts) != 0)
        return cannot_append(path, strerror(errno));
    if (!S_ISREG(facts.st_mode))
        return cannot_append(path, "it is not a regular file");
    char head[LONGEST_LINE + 1], tail[LONGEST_LINE + 1];
    off_t size = facts.st_size;
    if (!read_at(file, 0, head) ||
        !read_at(file, size > LONGEST_LINE ? size - LONGEST_LINE : 0, tail))
        return cannot_append(path, strerror(errno));
    bool is_blank = (off_t)strspn(head, " \r\n") == size;
    if (!is_blank && !is_header_of(record, head))
        return cannot_append(path, "its first line is not this run's CSV header. Start a new "
                                   "history; 'nqueens compare' reads several at once");

    char *text;
    size_t bytes;
    FILE *addition = allocated(open_memstream(&text, &bytes));
    end_last_line(addition, tail);
    if (is_blank)
        write_csv_row(addition, record, true);
    if (with_row)
        write_csv_row(addition, record, false);
    fclose(addition);
    exit_status status = write_all(file, size, allocated(text), bytes)
                             ? STATUS_DONE
                             : cannot_append(path, strerror(errno));
    free(text);
    return status;
}

static exit_status open_and_extend(const char *path, json_t *record, bool with_row)
{
    int file = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file < 0)
        return cannot_append(path, strerror(errno));
    exit_status status = extend(file, path, record, with_row);
    close(file); /* which also unlocks it */
    return status;
}

exit_status history_prepare(const char *path, json_t *record)
{
    return open_and_extend(path, record, false);
}

exit_status history_append(const char *path, json_t *record)
{
    return open_and_extend(path, record, true);
}
