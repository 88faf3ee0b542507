#include "reports/csv_reader.h"

#include <stdbool.h>
#include <string.h>

#include "output/csv.h"
#include "output/messages.h"

char *skip_byte_order_mark(char *text)
{
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

csv_reader csv_open(char *text)
{
    const char *separator = strpbrk(text, ",;\t");
    return (csv_reader){.rest = skip_byte_order_mark(text),
                        .separator = separator ? *separator : ','};
}

/* Returns the character that ended the field. */
static char read_field(csv_reader *reader, json_t *row)
{
    char *start = reader->rest + strspn(reader->rest, " "), *from = start, *to = start;
    bool quoted = *from == '"';
    for (from += quoted; *from; from++) {
        if (!quoted && (*from == reader->separator || *from == '\n' || *from == '\r'))
            break;
        reader->lines_read += *from == '\n';
        if (quoted && *from == '"' && from[1] != '"') {
            quoted = false;
        } else {
            from += quoted && *from == '"';
            *to++ = *from;
        }
    }
    char end = *from;
    reader->rest = from + (end != '\0') + (end == '\r' && from[1] == '\n');
    while (to > start && to[-1] == ' ')
        to--;
    *to = '\0';
    start += *start == '\'' && starts_like_formula(start + 1);
    json_array_append_new(row, allocated(json_string_nocheck(start)));
    return end;
}

static bool is_empty(json_t *row)
{
    for (size_t i = 0; i < json_array_size(row); i++)
        if (json_string_length(json_array_get(row, i)))
            return false;
    return true;
}

json_t *csv_next_row(csv_reader *reader)
{
    while (*reader->rest) {
        reader->line = ++reader->lines_read;
        json_t *row = allocated(json_array());
        while (read_field(reader, row) == reader->separator)
            continue;
        if (!is_empty(row))
            return row;
        json_decref(row);
    }
    return NULL;
}
