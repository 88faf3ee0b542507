/* Files that the user names for output. */
#ifndef NQ_CLI_OUTPUT_FILES_H
#define NQ_CLI_OUTPUT_FILES_H

#include <stdbool.h>
#include <stdio.h>

#include "output/exit_status.h"

/* Notes the cause that errno holds. */
exit_status cannot_write(const char *path);

/* Whether the stream is open on the regular file of this path, under whatever name. */
bool is_file_at(FILE *stream, const char *path);

#endif
