#include "output/csv.h"

#include <string.h>

/* Some spreadsheets trim white space first. */
bool starts_like_formula(const char *text)
{
    return strspn(text + strspn(text, " \t\r\n"), "=+-@") > 0;
}

void write_csv_text(FILE *file, const char *text)
{
    /* Some spreadsheets also split at semicolons and tabs, which could start a formula there. */
    bool quoted = strpbrk(text, ",;\t\"\r\n");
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
