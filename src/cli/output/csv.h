/* Text in CSV. Every text field that the command writes goes through here. */
#ifndef NQ_CLI_OUTPUT_CSV_H
#define NQ_CLI_OUTPUT_CSV_H

#include <stdbool.h>
#include <stdio.h>

/* Spreadsheets evaluate such a field, even in quotes. */
bool starts_like_formula(const char *text);

/* Writes one field, quoted if it must be or looks like a date or a power of ten. Text that a
 * spreadsheet would take for a formula gets an apostrophe before it. */
void write_csv_text(FILE *file, const char *text);

static inline void print_csv_text(const char *text)
{
    write_csv_text(stdout, text);
}

#endif
