#include "board/reading/text.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64 << 10 };

nq_text nq_text_open(nq_read_callback *read_text, void *context)
{
    nq_text text = {.read = read_text, .context = context, .at.line = 1};
    const unsigned char mark[] = {0xef, 0xbb, 0xbf};
    while (text.at.offset < sizeof mark && text_peek(&text) == mark[text.at.offset])
        text.at.offset++;
    if (text.at.offset < sizeof mark)
        text.at.offset = 0;
    text.at.line_offset = text.at.offset;
    return text;
}

static nq_status make_room(nq_text *text)
{
    size_t needed = (size_t)(text->end - text->kept);
    if (needed >= MAX_BOARD_TEXT_BYTES)
        return NQ_ERROR_ARGUMENT;
    if (needed)
        memmove(text->buffer, text_pointer(text, text->kept), needed);
    text->first = text->kept;
    /* At least half is left free, so the moves take linear time in all. */
    if (2 * needed < text->capacity || text->capacity == MAX_BOARD_TEXT_BYTES)
        return NQ_OK;
    size_t capacity = text->capacity ? 2 * text->capacity : FIRST_CAPACITY;
    char *buffer = realloc(text->buffer, capacity);
    if (!buffer)
        return NQ_ERROR_MEMORY;
    text->buffer = buffer;
    text->capacity = capacity;
    return NQ_OK;
}

bool nq_text_refill(nq_text *text)
{
    if (!text->has_ended && text->end - text->first == text->capacity)
        text->failure = make_room(text);
    size_t used = (size_t)(text->end - text->first), count = 0;
    if (!text->has_ended && text->failure == NQ_OK)
        count = text->read(text->buffer + used, text->capacity - used, text->context);
    text->end += count;
    text->has_ended = !count;
    return count;
}

void nq_text_find_line_end(nq_text *text)
{
    while (text_peek(text) != END_OF_TEXT) {
        const char *start = text_pointer(text, text->at.offset);
        const char *at = start, *end = text_pointer(text, text->end);
        while (at < end && *at != '\n' && *at != '\r')
            at++;
        text->at.offset += (uint64_t)(at - start);
        if (at < end)
            return;
    }
}

bool nq_text_pass_line_end(nq_text *text)
{
    int byte = text_peek(text);
    if (byte != '\n' && byte != '\r')
        return false;
    text->at.offset++;
    if (byte == '\r' && text_peek(text) == '\n')
        text->at.offset++;
    text->at.line++;
    text->at.line_offset = text->at.offset;
    return true;
}
