#include "reports/label.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>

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

label label_of(const char *format, ...)
{
    label self;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self.text, sizeof self.text, format, arguments);
    va_end(arguments);
    for (char *at = self.text; *at;) {
        size_t bytes = 1;
        while (*at & 0x80 && continues_character(at[bytes]))
            bytes++;
        if (!is_printable(at, bytes))
            memset(at, '?', bytes);
        at += bytes;
    }
    return self;
}

label label_of_figure(double value)
{
    return label_of(value >= 999.5 ? "%.0f" : "%.3g", value);
}

label label_of_seconds(double seconds)
{
    bool brief = seconds < 0.9995;
    return label_of("%s %s", label_of_figure(brief ? 1000 * seconds : seconds).text,
                    brief ? "ms" : "s");
}

void label_add(label *list, label item)
{
    if (*item.text)
        *list = label_of("%s%s%s", list->text, *list->text ? ", " : "", item.text);
}

int label_width(const label *self)
{
    int width = 0;
    for (const char *at = self->text; *at; at++)
        width += !continues_character(*at);
    return width;
}

label label_clipped(label self, int width)
{
    if (label_width(&self) <= width)
        return self;
    int bytes = 0;
    for (int kept = 0; kept < width - 3 || continues_character(self.text[bytes]); bytes++)
        kept += !continues_character(self.text[bytes]);
    return label_of("%.*s...", bytes, self.text);
}
