#include "compare/rounds.h"

#include <math.h>

#include "output/messages.h"
#include "output/wording.h"
#include "reports/statistics.h"

enum { MAX_ROUNDS = 500 }; /* the exact test takes time by the cube of this */

static int runs_from(const run_list *list, int first)
{
    int end = first;
    while (end < list->count && list->runs[end].file_number == list->runs[first].file_number)
        end++;
    return end - first;
}

static exit_status pool_file(const timed_run *rounds, int count, run_list *pooled)
{
    timed_run whole = *rounds;
    whole.rows = NULL;
    whole.row_count = 0;
    timed_run *run = add_run(pooled, whole);
    for (const timed_row *first = rounds->rows; first < rounds->rows + rounds->row_count; first++) {
        double seconds[MAX_ROUNDS];
        for (int i = 0; i < count; i++) {
            const timed_row *own = row_named(&rounds[i], &first->name);
            if (!own || rounds[i].row_count != rounds->row_count)
                return FAIL(STATUS_USAGE,
                            "--paired needs the same rows in every run, but run %d "
                            "of %s differs from its first",
                            i + 1, rounds->file.text);
            seconds[i] = own->seconds;
        }
        statistics times = statistics_of(seconds, count);
        timed_row row = *first;
        row.repetitions = count;
        row.seconds = times.median;
        row.spread = times.spread;
        row.score *= first->seconds / times.median;
        row.q28_seconds *= times.median / first->seconds;
        add_row(run, &row);
    }
    return STATUS_DONE;
}

exit_status pool_rounds(const run_list *rounds, run_list *pooled)
{
    int count = runs_from(rounds, 0);
    if (count > MAX_ROUNDS)
        return FAIL(STATUS_USAGE, "--paired takes at most %d runs in a file", MAX_ROUNDS);
    exit_status status = STATUS_DONE;
    for (int first = 0; first < rounds->count && status == STATUS_DONE; first += count) {
        if (runs_from(rounds, first) != count)
            return FAIL(STATUS_USAGE,
                        "--paired needs equally many runs, but %s has %d run%s and %s has %d",
                        rounds->runs[0].file.text, count, plural(count),
                        rounds->runs[first].file.text, runs_from(rounds, first));
        status = pool_file(&rounds->runs[first], count, pooled);
    }
    return status;
}

speed_ratio paired_ratio(const run_list *rounds, int base_file, const timed_row *base, int file,
                         const timed_row *row, double risk)
{
    int count = row->repetitions;
    double log_ratios[MAX_ROUNDS];
    for (int i = 0; i < count; i++)
        log_ratios[i] = log(speed_of(row_named(&rounds->runs[file * count + i], &row->name)) /
                            speed_of(row_named(&rounds->runs[base_file * count + i], &base->name)));
    return ratio_of_rounds(log_ratios, count, risk);
}
