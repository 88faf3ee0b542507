#include "options/tables.h"

#include <string.h>

#include "options/values.h"
#include "output/messages.h"

static bool set_engine(void *settings, const char *flag, const char *text)
{
    nq_request *request = settings;
    return parse_choice(flag, text, nq_engine_name, &request->engine);
}

static bool set_definition(void *settings, const char *flag UNUSED, const char *text)
{
    ((nq_request *)settings)->definition = text;
    return true;
}

static bool set_kind(void *settings, const char *flag, const char *text UNUSED)
{
    nq_request *request = settings;
    nq_kind earlier = request->kind;
    if (!parse_choice(flag, flag + strlen("--"), nq_kind_name, &request->kind))
        return false;
    if (earlier != NQ_KIND_ALL && earlier != request->kind)
        return FAIL(false, "--%s and %s are different kinds of solution; ask for one at a time",
                    nq_kind_name(earlier), flag);
    return true;
}

/* clang-format off */
#define ENGINE_OPTION \
    {"engine", 0, "NAME", "auto (default), join, search or cover", set_engine, nq_engine_name}
#define TURN_OPTIONS \
    {"half-turn", 0, NULL, "only solutions that a half turn leaves unchanged", set_kind}, \
    {"quarter-turn", 0, NULL, "only solutions that a quarter turn leaves unchanged", set_kind}
/* clang-format on */

const cli_option engine_options[] = {ENGINE_OPTION, {0}};

const cli_option kind_options[] = {
    {"distinct", 0, NULL, "one board for each class of rotations and reflections", set_kind},
    TURN_OPTIONS,
    {0},
};

const cli_option counting_options[] = {
    {"distinct", 0, NULL, "count up to rotation and reflection", set_kind},
    TURN_OPTIONS,
    ENGINE_OPTION,
    {"definition", 0, "NAME", "how to cut the job into units, such as join/1", set_definition},
    {0},
};

static bool set_white_rows(void *settings, const char *flag, const char *text)
{
    nq_request *request = settings;
    request->has_white_rows = true;
    uint32_t rows = 0;
    bool parsed = parse_hex(flag, text, &rows);
    request->white_rows = rows;
    return parsed;
}

const cli_option white_rows_options[] = {
    {"white-rows", 0, "HEX", "exactly these rows have queens on white (bit 0: top)",
     set_white_rows},
    {0},
};
