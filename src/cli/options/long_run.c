#include "options/long_run.h"

#include <stdlib.h>
#include <string.h>

#include "options/values.h"
#include "output/messages.h"

static bool set_checkpoint(void *settings, const char *flag UNUSED, const char *text)
{
    ((nq_long_run *)settings)->checkpoint = text;
    return true;
}

static bool set_shard(void *settings, const char *flag, const char *text)
{
    nq_long_run *long_run = settings;
    const char *slash = strchr(text, '/');
    if (!slash)
        return FAIL(false, "%s must be I/K, such as 3/16, not '%s'", flag, text);
    char *shard = allocated(strndup(text, slash - text));
    bool ok =
        parse_int("the number of shards", slash + 1, 1, NQ_MAX_SHARDS, &long_run->shard_count) &&
        parse_int("the shard", shard, 1, long_run->shard_count, &long_run->shard);
    free(shard);
    return ok;
}

static bool set_time_limit(void *settings, const char *flag, const char *text)
{
    return parse_time(flag, text, &((nq_long_run *)settings)->time_limit);
}

const cli_option long_run_options[] = {
    {"checkpoint", 0, "FILE", "keep finished work in FILE, and resume from it", set_checkpoint},
    {"shard", 0, "I/K", "do part I of K; needs --checkpoint, prints no total", set_shard},
    {"time-limit", 0, "TIME", "stop after TIME, such as 90s, 15m or 12:00:00", set_time_limit},
    {0},
};
