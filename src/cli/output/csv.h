/* Text in CSV. Every text field that the command writes goes through here. */
#ifndef NQ_CLI_OUTPUT_CSV_H
#define NQ_CLI_OUTPUT_CSV_H

/* Prints one field, quoted if it must be. Text that a spreadsheet would take for a formula gets an
 * apostrophe before it. */
void print_csv_text(const char *text);

#endif
