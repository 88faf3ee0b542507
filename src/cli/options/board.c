#include "options/board.h"

#include <stdlib.h>
#include <string.h>

#include "options/sizes.h"
#include "options/values.h"
#include "output/messages.h"

static bool set_white_rows(void *settings, const char *flag, const char *text)
{
    nq_request *request = settings;
    request->has_white_rows = true;
    uint32_t rows = 0;
    bool parsed = parse_hex(flag, text, &rows);
    request->white_rows = rows;
    return parsed;
}

static bool add_queen(void *settings, const char *flag, const char *text)
{
    const char *comma = strchr(text, ',');
    if (!comma)
        return FAIL(false, "%s must be ROW,COL, such as 4,2, not '%s'", flag, text);
    char *before = allocated(strndup(text, comma - text));
    int row, column;
    bool ok = parse_int("a queen's row", before, 1, NQ_MAX_SIZE, &row) &&
              parse_int("a queen's column", comma + 1, 1, NQ_MAX_SIZE, &column);
    free(before);
    if (ok)
        ((nq_request *)settings)->queens[row - 1] |= UINT32_C(1) << (column - 1);
    return ok;
}

/* Until the operands are read, only a board file gives the request a size. */
static bool set_board(void *settings, const char *flag, const char *path)
{
    nq_request *request = settings;
    if (request->size)
        return FAIL(false, "%s can be given only once", flag);
    board_settings board = {.path = path};
    return resolve_request(NULL, (operand_list){0}, &board, request, NULL);
}

const cli_option white_rows_options[] = {
    {"white-rows", 0, "HEX", "exactly these rows have queens on white (bit 0: top)",
     set_white_rows},
    {0},
};

const cli_option board_options[] = {
    {"queen", 0, "ROW,COL", "fix a queen; 1,1 is the top left (repeatable)", add_queen},
    {"board", 0, "FILE", "rows of Q (queen), . (free), X (blocked); - is stdin", set_board},
    {"white-rows", 0, "HEX", "exactly these rows have queens on white (bit 0: top)",
     set_white_rows},
    {0},
};
