#include "output/csv.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* Spreadsheets evaluate such a field even in quotes, and some trim white space first. */
static bool starts_like_formula(const char *text)
{
    return strspn(text + strspn(text, " \t\r\n"), "=+-@") > 0;
}

void print_csv_text(const char *text)
{
    /* Some spreadsheets also split at semicolons and tabs, which could start a formula there. */
    bool quoted = strpbrk(text, ",;\t\"\r\n");
    if (quoted)
        putchar('"');
    if (starts_like_formula(text))
        putchar('\'');
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1)
        printf("%.*s\"\"", (int)(quote - text), text);
    fputs(text, stdout);
    if (quoted)
        putchar('"');
}
