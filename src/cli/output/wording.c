#include "output/wording.h"

#include <math.h>
#include <stdio.h>

duration_text format_duration(double seconds)
{
    duration_text out;
    int whole = (int)lround(fmin(seconds, YEAR));
    if (whole < MINUTE)
        snprintf(out.text, sizeof out.text, "%ds", whole);
    else if (whole < HOUR)
        snprintf(out.text, sizeof out.text, "%dm %02ds", whole / MINUTE, whole % MINUTE);
    else if (whole < DAY)
        snprintf(out.text, sizeof out.text, "%dh %02dm", whole / HOUR, whole % HOUR / MINUTE);
    else if (whole < YEAR)
        snprintf(out.text, sizeof out.text, "%dd %02dh", whole / DAY, whole % DAY / HOUR);
    else
        snprintf(out.text, sizeof out.text, "%.1f years", seconds / YEAR);
    return out;
}
