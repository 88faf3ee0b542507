#include "output/files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "output/messages.h"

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
