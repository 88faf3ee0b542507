/* Files that the user names: opening them for output, and naming them in a script. */
#ifndef NQ_CLI_OUTPUT_FILES_H
#define NQ_CLI_OUTPUT_FILES_H

#include <stdbool.h>
#include <stdio.h>

#include "output/exit_status.h"

/* Every file that an option names for output is opened here, so that none can be a checkpoint or
 * its journal: that gives STATUS_USAGE. `mode` is as for fopen. If `*stream` is not NULL, that
 * stream is opened again on the file, as by freopen. Notes the cause of a failure. */
exit_status open_output(const char *path, const char *mode, FILE **stream);

/* Notes the cause that errno holds. */
exit_status cannot_write(const char *path);

/* False on failure. Devices and pipes have no contents to drop. */
bool empty_file(FILE *file);

/* Whether the stream is open on the regular file of this path, under whatever name. */
bool is_file_at(FILE *stream, const char *path);

/* The path as one word for the shell, which no command takes for an option. Free it. */
char *shell_word(const char *path);

#endif
