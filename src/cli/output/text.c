#include "output/text.h"

#include <stdarg.h>
#include <stdio.h>

#include "output/messages.h"

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static bool is_printable(const char *character, size_t bytes)
{
    const unsigned char *code = (const unsigned char *)character;
    if (bytes == 1)
        return code[0] >= ' ' && code[0] < 0x7f;
    bool is_control = code[0] == 0xc2 && code[1] < 0xa0;
    bool is_barred_from_xml = code[0] == 0xef && code[1] == 0xbf && code[2] >= 0xbe;
    json_t *valid = json_stringn(character, bytes);
    bool printable = valid && !is_control && !is_barred_from_xml;
    json_decref(valid);
    return printable;
}

/* Overwrites the text. */
static const char *keep(char *text)
{
    static json_t *kept; /* the keys of this object */
    kept = kept ? kept : allocated(json_object());
    void *known = json_object_iter_at(kept, text);
    if (known)
        return json_object_iter_key(known);
    for (char *at = text; *at;) {
        size_t bytes = 1;
        while (*at & 0x80 && continues_character(at[bytes]))
            bytes++;
        if (!is_printable(at, bytes))
            memset(at, '?', bytes);
        at += bytes;
    }
    json_object_set_new_nocheck(kept, text, json_null());
    return json_object_iter_key(allocated(json_object_iter_at(kept, text)));
}

const char *text_of(const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return keep(text);
}

const char *figure_text(double value)
{
    return text_of(value >= 999.5 ? "%.0f" : "%.3g", value);
}

const char *seconds_text(double seconds)
{
    bool brief = seconds < 0.9995;
    return text_of("%s %s", figure_text(brief ? 1000 * seconds : seconds), brief ? "ms" : "s");
}

const char *percent_text(double share)
{
    return text_of("%.1f%%", 100 * share);
}

const char *with_item(const char *list, const char *item)
{
    return *list && *item ? text_of("%s, %s", list, item) : *list ? list : item;
}

int text_width(const char *text)
{
    int width = 0;
    for (; *text; text++)
        width += !continues_character(*text);
    return width;
}

const char *clipped(const char *text, int width)
{
    if (text_width(text) <= width)
        return text;
    int bytes = 0;
    for (int kept = 0; kept < width - 3 || continues_character(text[bytes]); bytes++)
        kept += !continues_character(text[bytes]);
    return text_of("%.*s...", bytes, text);
}

int ordinal_of(json_t *keys, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_t *key = allocated(json_vsprintf(format, arguments));
    va_end(arguments);
    const char *text = json_string_value(key);
    if (!json_object_get(keys, text))
        json_object_set_new_nocheck(keys, text, json_integer((json_int_t)json_object_size(keys)));
    int ordinal = (int)json_integer_value(allocated(json_object_get(keys, text)));
    json_decref(key);
    return ordinal;
}
