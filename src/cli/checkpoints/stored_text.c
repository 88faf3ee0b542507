#include "checkpoints/checkpoints.h"

#include <time.h>

#include "output/messages.h"
#include "output/text.h"

json_t *stored_text(const char *text)
{
    return allocated(text_or_null(text_of("%s", text ? text : "")));
}

json_t *stored_date(int64_t seconds_since_1970)
{
    struct tm date;
    char text[sizeof "2027-03-01T12:00:00Z"];
    if (!gmtime_r(&(time_t){seconds_since_1970}, &date) ||
        !strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &date))
        return json_null();
    return allocated(json_string(text));
}

const char *text_field(const json_t *record, const char *key, const char *absent)
{
    const char *text = json_string_value(json_object_get(record, key));
    return text ? text : absent;
}
