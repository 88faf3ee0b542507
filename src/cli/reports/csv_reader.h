/* Splits CSV into rows of fields, also after a spreadsheet has saved it. */
#ifndef NQ_CLI_REPORTS_CSV_READER_H
#define NQ_CLI_REPORTS_CSV_READER_H

#include <jansson.h>

typedef struct csv_reader {
    char *rest;
    char separator; /* a comma, a semicolon or a tab: whichever comes first in the text */
    int line;       /* on which the last row began */
    int lines_read;
} csv_reader;

/* Reading overwrites the text. */
csv_reader csv_open(char *text);

/* An array of strings, which need not be valid UTF-8, or NULL at the end. Skips empty rows, and
 * drops the apostrophe that kept a field from being a formula. */
json_t *csv_next_row(csv_reader *reader);

/* The text after its byte order mark, if it has one. */
char *skip_byte_order_mark(char *text);

#endif
