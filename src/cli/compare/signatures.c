#include "compare/signatures.h"

#include "output/messages.h"

/* A row, with the run that it is from. */
typedef struct sighting {
    const timed_run *run;
    const timed_row *row;
} sighting;

static exit_status refuse_scores(sighting a, sighting b)
{
    return FAIL(
        STATUS_USAGE,
        "scores with different signatures do not compare: %s has %s (%s), and %s has %s (%s)",
        a.run->file.text, a.row->workload.text, a.row->signature.text, b.run->file.text,
        b.row->workload.text, b.row->signature.text);
}

/* The first row of the same workload that has a signature, or else this one. */
static sighting first_signed(const run_list *list, sighting own)
{
    FOR_EACH_ROW(run, row, list)
    if (same_label(&row->workload, &own.row->workload) && *row->signature.text)
        return (sighting){run, row};
    return own;
}

static bool file_has_workload(const run_list *list, int file, const label *workload)
{
    FOR_EACH_ROW(run, row, list)
    if (run->file_number == file && same_label(&row->workload, workload))
        return true;
    return false;
}

/* A history may hold several workloads, which then stand apart in the table. But a file whose
 * scores meet none of the first file's was surely meant to be held against them. The CSV of release
 * 1.0 has no signatures, so there the workload's name must do. */
exit_status check_signatures(const run_list *list)
{
    sighting first = {0};
    FOR_EACH_ROW(run, row, list)
    {
        if (!is_score(row))
            continue;
        sighting own = {run, row}, earlier = first_signed(list, own);
        if (*row->signature.text && !same_label(&earlier.row->signature, &row->signature))
            return refuse_scores(earlier, own);
        first = first.run ? first : own;
    }
    for (int file = 0; first.run && file <= list->runs[list->count - 1].file_number; file++) {
        sighting own = {0};
        bool meets = false;
        FOR_EACH_ROW(run, row, list)
        {
            if (run->file_number != file || !is_score(row))
                continue;
            own = (sighting){run, row};
            meets = meets || file_has_workload(list, first.run->file_number, &row->workload);
        }
        if (own.run && !meets)
            return refuse_scores(first, own);
    }
    return STATUS_DONE;
}
