#include "boards/stream.h"

#include <errno.h>
#include <unistd.h>

/* Not through stdio, which would go on waiting for a stalled reader after a signal. */
static bool put_bytes(board_stream *stream, const char *bytes, size_t count)
{
    while (count && !stream->failure && !nq_cancel_requested(stream->cancel)) {
        ssize_t done = write(STDOUT_FILENO, bytes, count);
        if (done >= 0) {
            bytes += done;
            count -= (size_t)done;
        } else if (errno != EINTR) {
            stream->failure = errno;
        }
    }
    return !count;
}

static void format_board(const uint8_t *columns, int size, char *record, void *context)
{
    board_text_write(&((const board_stream *)context)->text, columns, size, record);
}

static bool write_boards(const char *records, size_t count, void *context)
{
    board_stream *stream = context;
    if (count > stream->limit - stream->written)
        count = (size_t)(stream->limit - stream->written);
    size_t skipped = stream->written ? 0 : stream->text.separator_bytes;
    if (!count ||
        (!stream->written && stream->text.format == LIST_JSON && !put_bytes(stream, "[", 1)))
        return false;
    stream->written += count;
    return put_bytes(stream, records + skipped, count * stream->text.record_bytes - skipped) &&
           stream->written < stream->limit;
}

nq_list_output board_stream_begin(board_stream *stream, list_format format, int size,
                                  uint64_t limit, const nq_cancel *cancel)
{
    *stream = (board_stream){.cancel = cancel, .limit = limit};
    board_text_prepare(&stream->text, format, size);
    nq_list_output output = NQ_LIST_OUTPUT_INIT;
    output.record_bytes = stream->text.record_bytes;
    output.format = format_board;
    output.write = write_boards;
    output.context = stream;
    return output;
}

void board_stream_end(board_stream *stream)
{
    if (stream->text.format == LIST_JSON)
        put_bytes(stream, stream->written ? "\n]\n" : "[]\n", 3);
}
