/* Tables of options. One table gives both the parser and the help. */
#ifndef NQ_CLI_OPTIONS_OPTION_H
#define NQ_CLI_OPTIONS_OPTION_H

#include <stdbool.h>

#define UNUSED __attribute__((unused))

typedef struct cli_option {
    const char *name;  /* NULL ends a table */
    char letter;       /* 0 if there is no short form */
    const char *value; /* its placeholder in the help; NULL if the option takes no value */
    const char *help;
    /* `flag` is "--name", for messages. Notes the cause before it returns false. */
    bool (*parse)(void *settings, const char *flag, const char *text);
} cli_option;

#endif
