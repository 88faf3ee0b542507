#include "output/csv.h"

#include <string.h>

/* Some spreadsheets trim white space first. */
bool starts_like_formula(const char *text)
{
    return strspn(text + strspn(text, " \t\r\n"), "=+-@") > 0;
}

/* Such as 1e5 or 5-7. An apostrophe would change what a script reads, but quotes do not, and a
 * spreadsheet can be told to keep quoted fields as text. */
static bool looks_like_number_or_date(const char *text)
{
    size_t digits = strspn(text, "0123456789");
    return digits && text[digits] && !text[strspn(text, "0123456789eE-/")];
}

void write_csv_text(FILE *file, const char *text)
{
    /* Some spreadsheets also split at semicolons and tabs, which could start a formula there. */
    bool quoted = strpbrk(text, ",;\t\"\r\n") || looks_like_number_or_date(text);
    if (quoted)
        fputc('"', file);
    if (starts_like_formula(text))
        fputc('\'', file);
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1)
        fprintf(file, "%.*s\"\"", (int)(quote - text), text);
    fputs(text, file);
    if (quoted)
        fputc('"', file);
}
