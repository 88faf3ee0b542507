#include "board/board_file.h"

#include <string.h>

#include "base/error.h"
#include "board/bits.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct grid_reader {
    size_t line;
    int rows;
    nq_grid grid; /* its size is 0 until the first row ends */
    nq_error *error;
} grid_reader;

#define REFUSE(reader, offset, format, ...)                                                        \
    NQ_FAIL((reader)->error, NQ_ERROR_ARGUMENT, "line %zu, column %zu: " format, (reader)->line,   \
            (offset) + 1, __VA_ARGS__)

static bool is_one_of(char byte, const char *set)
{
    return byte && strchr(set, byte);
}

/* Only printable ASCII is quoted, so that a message cannot upset a terminal. */
static nq_status refuse_byte(const grid_reader *reader, size_t offset, unsigned char byte)
{
    const char *cells = "a square is Q (queen), . (free) or X (blocked)";
    if (byte > ' ' && byte <= '~')
        return REFUSE(reader, offset, "unexpected '%c'; %s", byte, cells);
    const char *hint = byte == '\r'                ? "lines must end in LF or CRLF"
                       : byte == 0 || byte >= 0xfe ? "save the file as UTF-8 text"
                                                   : cells;
    return REFUSE(reader, offset, "unexpected byte 0x%02x; %s", byte, hint);
}

static nq_status add_cell(grid_reader *reader, size_t offset, int column, char cell)
{
    if (!is_one_of(cell, "Qq.Xx"))
        return refuse_byte(reader, offset, (unsigned char)cell);
    if (reader->grid.size && reader->rows == reader->grid.size)
        return REFUSE(reader, offset, "one row too many for a board that is %d wide",
                      reader->grid.size);
    if (reader->grid.size && column == reader->grid.size)
        return REFUSE(reader, offset, "this row is longer than the first, which is %d wide",
                      reader->grid.size);
    if (column == NQ_MAX_SIZE)
        return REFUSE(reader, offset, "a board is at most %d wide", NQ_MAX_SIZE);
    reader->grid.queens[reader->rows] |= (uint32_t)is_one_of(cell, "Qq") << column;
    reader->grid.blocked[reader->rows] |= (uint32_t)is_one_of(cell, "Xx") << column;
    return NQ_OK;
}

static nq_status read_line(grid_reader *reader, const char *line, size_t length)
{
    if (length && line[length - 1] == '\r')
        length--;
    /* Looked for first, because it would otherwise hide rows inside a comment. */
    const char *stray_return = memchr(line, '\r', length);
    if (stray_return)
        return refuse_byte(reader, (size_t)(stray_return - line), '\r');

    int cells = 0;
    for (size_t offset = 0; offset < length; offset++) {
        if (is_one_of(line[offset], " \t,"))
            continue;
        if (line[offset] == '#' && !cells)
            break;
        nq_status status = add_cell(reader, offset, cells++, line[offset]);
        if (status != NQ_OK)
            return status;
    }
    if (!cells)
        return NQ_OK;
    if (cells < reader->grid.size)
        return REFUSE(reader, length, "this row is %d wide, but the first is %d wide", cells,
                      reader->grid.size);
    reader->grid.size = cells;
    reader->rows++;
    return NQ_OK;
}

static nq_status read_grid(grid_reader *reader, const char *text, size_t length)
{
    size_t mark = strlen(BYTE_ORDER_MARK);
    size_t start = length >= mark && memcmp(text, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    for (reader->line = 1; start < length; reader->line++) {
        const char *newline = memchr(text + start, '\n', length - start);
        size_t end = newline ? (size_t)(newline - text) : length;
        nq_status status = read_line(reader, text + start, end - start);
        if (status != NQ_OK)
            return status;
        start = end + 1;
    }
    if (!reader->rows)
        return NQ_FAIL(reader->error, NQ_ERROR_ARGUMENT, "there is no board: no line has a square");
    if (reader->rows < reader->grid.size)
        return REFUSE(reader, (size_t)0, "the board is %d wide, but ends after row %d",
                      reader->grid.size, reader->rows);
    return NQ_OK;
}

nq_status nq_read_board_file(const char *text, size_t length, nq_grid *grid, nq_error *error)
{
    grid_reader reader = {.error = error};
    nq_status status = read_grid(&reader, text, length);
    *grid = reader.grid;
    return status;
}
