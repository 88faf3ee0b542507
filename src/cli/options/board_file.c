#include "options/board_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "output/messages.h"

enum { MAX_BOARD_FILE_BYTES = 1 << 20 };

static bool read_board(FILE *file, const char *name, nq_request *request)
{
    char *text = allocated(malloc(MAX_BOARD_FILE_BYTES + 1));
    size_t length = fread(text, 1, MAX_BOARD_FILE_BYTES + 1, file);
    nq_error error;
    bool ok = false;
    if (ferror(file))
        note("cannot read %s: %s", name, strerror(errno));
    else if (length > MAX_BOARD_FILE_BYTES)
        note("%s: a board file is at most %d MiB", name, MAX_BOARD_FILE_BYTES >> 20);
    else if (nq_parse_board(text, length, request, &error) != NQ_OK)
        note("%s: %s", name, error.message);
    else
        ok = true;
    free(text);
    return ok;
}

bool read_board_file(const char *path, nq_request *request)
{
    if (strcmp(path, "-") == 0)
        return read_board(stdin, "standard input", request);
    FILE *file = fopen(path, "rb");
    if (!file)
        return FAIL(false, "cannot read %s: %s", path, strerror(errno));
    bool ok = read_board(file, path, request);
    fclose(file);
    return ok;
}
