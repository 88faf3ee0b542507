#include "options/values.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "output/messages.h"
#include "output/wording.h"

static bool read_digits(const char *text, int base, uint64_t *number)
{
    char *end;
    errno = 0;
    *number = strtoull(text, &end, base);
    /* strtoull would wrap a negative number round. */
    return errno == 0 && end != text && end[strspn(end, " \t\r\n")] == '\0' && !strchr(text, '-');
}

bool parse_number(const char *what, const char *text, uint64_t min, uint64_t max, uint64_t *number)
{
    if (read_digits(text, 10, number) && *number >= min && *number <= max)
        return true;
    return FAIL(false, "%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", what,
                min, max, text);
}

bool parse_int(const char *what, const char *text, int min, int max, int *number)
{
    uint64_t wide;
    if (!parse_number(what, text, min, max, &wide))
        return false;
    *number = (int)wide;
    return true;
}

bool parse_seed(const char *what, const char *text, uint64_t *seed)
{
    return parse_number(what, text, 0, (UINT64_C(1) << 53) - 1, seed);
}

bool parse_hex(const char *what, const char *text, uint32_t *bits)
{
    uint64_t wide;
    if (!read_digits(text, 16, &wide) || wide > UINT32_MAX)
        return FAIL(false, "%s must be a hexadecimal number of at most 32 bits, not '%s'", what,
                    text);
    *bits = (uint32_t)wide;
    return true;
}

bool parse_time(const char *what, const char *text, double *seconds)
{
    static const double MAX_SECONDS = 1e9;
    char *end;
    *seconds = strtod(text, &end);
    end += strspn(end, " ");
    int unit = tolower((unsigned char)*end);
    *seconds *= unit == 'd' ? DAY : unit == 'h' ? HOUR : unit == 'm' ? MINUTE : 1;
    end += unit && strchr("smhd", unit);
    if (end[strspn(end, " \t\r\n")] == '\0' && *seconds > 0 && *seconds <= MAX_SECONDS)
        return true;
    return FAIL(false, "%s must be a time above zero, such as 90, 90s, 15m, 12h or 2d, not '%s'",
                what, text);
}

bool parse_size(const char *text, int *size)
{
    return parse_int("the size", text, 0, NQ_MAX_SIZE, size);
}

bool parse_size_range(const char *text, int *first, int *last)
{
    const char *dots = strstr(text, "..");
    if (!dots && isdigit((unsigned char)*text) && strpbrk(text, "-:,"))
        return FAIL(false, "a range of sizes is FIRST..LAST, such as 4..16, not '%s'", text);
    if (!dots)
        return parse_size(text, first) && parse_size(text, last);
    char *start = allocated(strndup(text, dots - text));
    bool ok = parse_int("the start of the range", start, 0, NQ_MAX_SIZE, first) &&
              parse_int("the end of the range", dots + 2, *first, NQ_MAX_SIZE, last);
    free(start);
    return ok;
}

bool parse_choice(const char *what, const char *text, choice_names *name_of, void *choice)
{
    char list[256] = "";
    for (int i = 0; name_of(i); i++) {
        if (strcasecmp(text, name_of(i)) == 0) {
            memcpy(choice, &i, sizeof i);
            return true;
        }
        const char *separator = name_of(i + 1) ? ", " : " or ";
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", i ? separator : "", name_of(i));
    }
    return FAIL(false, "%s must be %s, not '%s'", what, list, text);
}
