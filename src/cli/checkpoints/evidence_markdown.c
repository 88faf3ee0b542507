/* Lays the record of evidence out as a Markdown page. */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "checkpoints/checkpoints.h"
#include "output/files.h"
#include "output/wording.h"

typedef struct field {
    const char *heading, *key; /* both NULL end a list */
} field;

/* clang-format off */
static const field JOB[] = {
    {"Size of the board", "n"}, {"Kind of solution", "kind"}, {"Given queens", "queens"},
    {"Blocked squares", "blocked"}, {"White rows", "white_rows"}, {"Total", "solutions"},
    {"Why there is no total", "problem"}, {"Digest of the units", "digest"},
    {"Comparison with the published count", "check"},
    {"Test by Burnside's lemma", "burnside"}, {"Engine", "engine"}, {"Method", "method"},
    {"Definition of the units", "definition"},
    {"CPU time of the counts", "cpu_seconds"}, {"Version that wrote this report", "version"}, {0}};
static const field CONFIRMATION[] = {
    {"Share of the work confirmed on two hosts or more", "fraction_confirmed_across_hosts"},
    {"Units confirmed on two hosts or more", "units_confirmed_across_hosts"},
    {"Units in all", "units_total"}, {"Units done", "units_done"},
    {"Units confirmed", "units_confirmed"}, {"Share of the work confirmed", "fraction_confirmed"},
    {"Units confirmed by an audit", "units_audited"},
    {"Units on which a run was outvoted", "units_settled_by_vote"},
    {"Units disputed", "units_disputed"},
    {"Units whose value is no multiple of their weight", "units_failing_weight"},
    {"Hosts that gave results", "hosts"},
    {"Hosts that gave confirmed results", "confirming_hosts"}, {0}};
static const field RUNS[] = {
    {"Run", "run"}, {"Purpose", "purpose"}, {"Host", "host"}, {"Rank", "rank"}, {"CPU", "cpu"},
    {"Threads", "threads"}, {"Kernel", "kernel"}, {"Version", "version"}, {"Commit", "commit"},
    {"Compiler", "compiler"}, {"Started", "started"}, {"Units", "units"},
    {"Confirmed", "units_confirmed"}, {"Outvoted", "units_outvoted"},
    {"Disputed", "units_disputed"}, {0}};
static const field AUDITS[] = {
    {"Run", "run"}, {"Host", "host"}, {"Started", "started"}, {"Seed", "seed"},
    {"Sampled", "units_sampled"}, {"Agreed", "units_confirmed"}, {"Differed", "units_differed"},
    {0}};
static const field FILES[] = {
    {"File", "path"}, {"Bytes", "bytes"}, {"Format", "format"}, {"SHA-256", "sha256"}, {0}};
/* clang-format on */

/* A name stays text. An underscore within a word is no markup, and is common in names. */
static void print_escaped(const char *text)
{
    for (const char *at = text; *at; at++) {
        bool within_word =
            at > text && isalnum((unsigned char)at[-1]) && isalnum((unsigned char)at[1]);
        if (strchr("\\`*[]<>|&~$", *at) || (*at == '_' && !within_word))
            putchar('\\');
        putchar(*at);
    }
}

/* Rounded down, so that only the whole is 100%. */
static double percentage(const json_t *fraction)
{
    return floor(10000 * json_real_value(fraction)) / 100;
}

static void print_cell(const json_t *record, const char *key)
{
    const json_t *value = json_object_get(record, key);
    putchar(' ');
    if (json_is_string(value))
        print_escaped(json_string_value(value));
    else if (json_is_integer(value))
        printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value) && strstr(key, "seconds"))
        fputs(format_duration(json_real_value(value)).text, stdout);
    else if (json_is_real(value))
        printf("%.2f%%", percentage(value));
    else
        fputs("not recorded", stdout);
    fputs(" |", stdout);
}

static void print_facts(const json_t *record, const field *fields)
{
    puts("| Fact | Value |\n| --- | --- |");
    for (const field *fact = fields; fact->key; fact++) {
        const json_t *value = json_object_get(record, fact->key);
        if (!value || json_is_null(value))
            continue;
        printf("| %s |", fact->heading);
        print_cell(record, fact->key);
        putchar('\n');
    }
}

static void print_table(const char *title, const json_t *rows, const field *fields)
{
    printf("\n## %s\n\n", title);
    if (json_array_size(rows) == 0) {
        puts("None is recorded.");
        return;
    }
    for (const field *column = fields; column->key; column++)
        printf("| %s ", column->heading);
    puts("|");
    for (const field *column = fields; column->key; column++)
        fputs("| --- ", stdout);
    puts("|");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        putchar('|');
        for (const field *column = fields; column->key; column++)
            print_cell(json_array_get(rows, i), column->key);
        putchar('\n');
    }
}

static void print_path(const char *path)
{
    char *word = shell_word(path);
    printf(" %s", word);
    free(word);
}

/* It takes a finished count of all solutions of the empty board, by the join. */
static bool suits_the_verifier(const json_t *evidence)
{
    return !json_object_get(evidence, "queens") && !json_object_get(evidence, "blocked") &&
           !json_object_get(evidence, "white_rows") && text_field(evidence, "solutions", NULL) &&
           strcmp(text_field(evidence, "engine", ""), "join") == 0 &&
           strcmp(text_field(evidence, "kind", ""), "all") == 0 &&
           json_integer_value(json_object_get(evidence, "n")) >= 4;
}

static void print_verifier_commands(int size, json_int_t units)
{
    printf("# By a program that shares no code with nqueens: the coverage, the total and the\n"
           "# digest; then random pieces of a random unit; then an estimate of the total\n"
           "cc -O2 examples/verify.c -lm -o verify\n"
           "n=%d; unit=$(shuf -n 1 -i 0-%" JSON_INTEGER_FORMAT "); seed=$(date +%%s)\n"
           "nqueens status \"$@\" --units > units.csv\n"
           "./verify units $n units.csv\n"
           "nqueens audit \"$@\" --no-record --unit $unit --pieces pieces.csv\n"
           "./verify pieces $n units.csv pieces.csv $unit 3 $seed\n"
           "./verify estimate $n %d $seed\n",
           size, units - 1, size < 20 ? 1000000 : 100000000);
}

static void print_commands(const json_t *evidence)
{
    fputs("\n## Repeating the checks\n\n```sh\nset --", stdout);
    const json_t *files = json_object_get(evidence, "files");
    for (size_t i = 0; i < json_array_size(files); i++)
        if (!json_is_true(json_object_get(json_array_get(files, i), "holds_findings")))
            print_path(text_field(json_array_get(files, i), "path", ""));
    puts("\n# The files' hashes; then their checksums, the units' weights, and the total\n"
         "sha256sum \"$@\"\n"
         "nqueens merge \"$@\"\n"
         "# The digest, which every count of this job under this definition shares\n"
         "nqueens status \"$@\" --units | tail -n +2 | cut -d, -f1,2 | sha256sum\n"
         "# New samples, by plain enumeration and by the engine. --sample and --seed repeat one.\n"
         "nqueens audit \"$@\" --no-record\n"
         "nqueens recount \"$@\" --sample 100 -o recounted.db");
    int size = (int)json_integer_value(json_object_get(evidence, "n"));
    if (suits_the_verifier(evidence))
        print_verifier_commands(size, json_integer_value(json_object_get(evidence, "units_total")));
    if (text_field(evidence, "burnside", NULL) &&
        strcmp(text_field(evidence, "kind", ""), "all") == 0)
        printf("# Burnside's lemma, with the symmetric solutions counted anew. It must print 0.\n"
               "n=%d; half=$(nqueens $n --half-turn); quarter=$(nqueens $n --quarter-turn)\n"
               "python3 -c \"print(($(nqueens merge \"$@\") + $half + 2 * $quarter) %% 8)\"\n",
               size);
    puts("```");
}

void print_evidence_as_markdown(const json_t *evidence)
{
    puts("# Evidence for an N-Queens count\n");
    printf("**%.2f%% of the work is confirmed across different hosts.**\n\n",
           percentage(json_object_get(evidence, "fraction_confirmed_across_hosts")));
    print_facts(evidence, JOB);
    puts("\n## Confirmation\n\n"
         "The total is a sum over work units. A unit is confirmed when two different runs agree\n"
         "on it. An audit is a run that recounts units by plain enumeration. If its kernel\n"
         "is `pieces`, it enumerated only a random few of the pieces of each.\n");
    print_facts(evidence, CONFIRMATION);
    print_table("Runs", json_object_get(evidence, "runs"), RUNS);
    print_table("Audits", json_object_get(evidence, "audits"), AUDITS);
    print_table("Files", json_object_get(evidence, "files"), FILES);
    print_commands(evidence);
}
