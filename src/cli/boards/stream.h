/* Writes a listing to standard output as text, while the library produces it. */
#ifndef NQ_CLI_BOARDS_STREAM_H
#define NQ_CLI_BOARDS_STREAM_H

#include "boards/text.h"

typedef struct board_stream {
    board_text text;
    const nq_cancel *cancel;
    uint64_t limit, written;
    int failure; /* the errno of a failed write, or 0 */
} board_stream;

/* Returns the callbacks for nq_list_formatted. They stop the listing after `limit` boards, at a
 * failed write, and once `cancel` is requested. */
nq_list_output board_stream_begin(board_stream *stream, list_format format, int size,
                                  uint64_t limit, const nq_cancel *cancel);

/* Closes a JSON array. Call it only for a complete listing, so that a partial one does not parse.
 */
void board_stream_end(board_stream *stream);

#endif
