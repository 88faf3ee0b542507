/* Figures as people read them. */
#ifndef NQ_CLI_OUTPUT_WORDING_H
#define NQ_CLI_OUTPUT_WORDING_H

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, YEAR = 365 * DAY };

typedef struct duration_text {
    char text[32];
} duration_text;

/* For people, such as "42s", "3m 07s" or "12d 04h". */
duration_text format_duration(double seconds);

/* The ending of a noun that follows `count`. */
static inline const char *plural(double count)
{
    return count == 1 ? "" : "s";
}

#endif
