/* Names and dates that come from checkpoints. A name may hold any bytes. */
#ifndef NQ_CLI_CHECKPOINTS_STORED_TEXT_H
#define NQ_CLI_CHECKPOINTS_STORED_TEXT_H

#include <jansson.h>
#include <stdint.h>

/* The text as JSON, or null if there is none. Control characters become '?', and so does all but
 * ASCII unless the text is UTF-8. So the string is safe on a terminal too. */
json_t *stored_text(const char *text);

/* Such as "2027-03-01T12:00:00Z". Null for a date that cannot be written so. */
json_t *stored_date(int64_t seconds_since_1970);

/* A record's string, or `absent` if the key has none. */
const char *text_field(const json_t *record, const char *key, const char *absent);

#endif
