#include "output/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "output/messages.h"

/* By the marks that docs/checkpoint-format.md gives. A damaged file, or one of a newer format, has
 * them too. Only a regular file is read, since reading a pipe would take from it. */
static bool is_checkpoint(const char *path)
{
    enum { APPLICATION_ID_OFFSET = 68, APPLICATION_ID_BYTES = 4 };
    static const char SQLITE[] = "SQLite format 3";
    struct stat about;
    FILE *file = stat(path, &about) == 0 && S_ISREG(about.st_mode) ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    char head[APPLICATION_ID_OFFSET + APPLICATION_ID_BYTES];
    bool is_whole = fread(head, sizeof head, 1, file) == 1;
    fclose(file);
    return is_whole && memcmp(head, SQLITE, sizeof SQLITE) == 0 &&
           memcmp(head + APPLICATION_ID_OFFSET, "NQCK", APPLICATION_ID_BYTES) == 0;
}

static bool is_journal_of_checkpoint(const char *path)
{
    const char *dash = strrchr(path, '-');
    if (!dash || strcmp(dash, "-journal") != 0)
        return false;
    char *stem = allocated(strndup(path, (size_t)(dash - path)));
    bool found = is_checkpoint(stem);
    free(stem);
    return found;
}

exit_status open_output(const char *path, const char *mode, FILE **stream)
{
    if (is_checkpoint(path))
        return FAIL(STATUS_USAGE, "%s is a checkpoint, so it cannot take other output", path);
    if (is_journal_of_checkpoint(path))
        return FAIL(STATUS_USAGE, "%s is the journal of a checkpoint", path);
    *stream = *stream ? freopen(path, mode, *stream) : fopen(path, mode);
    return *stream ? STATUS_DONE : cannot_write(path);
}

bool empty_file(FILE *file)
{
    return ftruncate(fileno(file), 0) == 0 || errno == EINVAL;
}

exit_status cannot_write(const char *path)
{
    return FAIL(STATUS_FAILED, "cannot write %s: %s", path, strerror(errno));
}

bool is_file_at(FILE *stream, const char *path)
{
    struct stat a, b;
    return fstat(fileno(stream), &a) == 0 && stat(path, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

char *shell_word(const char *path)
{
    static const char quote[] = "'\\''";
    char *word = allocated(malloc(strlen(path) * strlen(quote) + sizeof "'./'"));
    char *end = stpcpy(word, *path == '-' ? "'./" : "'");
    for (; *path; path++)
        if (*path == '\'')
            end = stpcpy(end, quote);
        else
            *end++ = *path;
    memcpy(end, "'", sizeof "'");
    return word;
}
