#include "store/survey.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/error.h"

void nq_survey_free(nq_survey *survey)
{
    nq_ranges_free(&survey->stored);
    nq_ranges_free(&survey->disputed);
    nq_ranges_free(&survey->confirmed);
    nq_ranges_free(&survey->confirmed_across_hosts);
    for (size_t i = 0; i < survey->run_count; i++)
        nq_ranges_free(&survey->scores[i].units);
    free(survey->scores);
}

nq_status nq_check_weights(const nq_survey *survey, nq_error *error)
{
    if (!survey->failing_weight)
        return NQ_OK;
    return NQ_FAIL(error, NQ_ERROR_CHECK,
                   "the stored value of unit %" PRIu64 " is no multiple of its weight%s; recount "
                   "the disputed units",
                   survey->first_failing_weight,
                   survey->failing_weight > 1 ? ", and others fail so too" : "");
}

static nq_stored_unit describe_result(const nq_collection *all, const nq_verdict *verdict,
                                      const nq_unit_result *result)
{
    const nq_run_record *run = run_of(all, result);
    nq_unit_label label = sum_label(all->sum, result->unit);
    return (nq_stored_unit){.unit = result->unit,
                            .value = total_from_u128(result->value),
                            .version = run->version,
                            .kernel = run->kernel,
                            .host = run->host,
                            .started = run->started,
                            .file = all->files[result->file].path,
                            .run = (int)result->run,
                            .agreeing_runs = (int)verdict->winning_runs,
                            .white_rows = label.white_rows,
                            .turns = label.turns,
                            .weight = label.weight,
                            .fails_weight = verdict->fails_weight,
                            .has_key = label.has_key,
                            .key = label.key,
                            .even_columns = label.even_columns,
                            .odd_columns = label.odd_columns};
}

typedef struct surveyor {
    const nq_collection *all;
    nq_survey *survey;
    nq_survey_spec spec;
} surveyor;

static nq_status score_runs(const surveyor *self, const nq_verdict *verdict)
{
    for (const nq_unit_result *result = verdict->results; result < verdict->end; result++) {
        if (result > verdict->results && is_same_result(result - 1, result))
            continue;
        nq_run_score *score = &self->survey->scores[result->run - 1];
        if (has_several_shards(run_of(self->all, result)) &&
            nq_ranges_append(&score->units, result->unit, result->unit + 1) != NQ_OK)
            return NQ_ERROR_MEMORY;
        score->results++;
        if (!verdict->winners)
            score->disputed++;
        else if (result->value != verdict->winners->value)
            score->overruled++;
        else
            score->confirmed += verdict->winning_runs > 1;
    }
    return NQ_OK;
}

static nq_status note_confirmed(const surveyor *self, const nq_verdict *verdict)
{
    nq_survey *survey = self->survey;
    size_t first_host = survey->scores[verdict->winners->run - 1].host;
    bool across_hosts = false, audited = false;
    for (const nq_unit_result *result = verdict->winners; result < verdict->winners_end; result++) {
        across_hosts |= survey->scores[result->run - 1].host != first_host;
        audited |= has_purpose(run_of(self->all, result), PURPOSE_AUDIT);
    }
    survey->audited += audited;
    survey->settled_by_vote += !is_unanimous(verdict);
    if (across_hosts && nq_ranges_append(&survey->confirmed_across_hosts, verdict->unit,
                                         verdict->unit + 1) != NQ_OK)
        return NQ_ERROR_MEMORY;
    return nq_ranges_append(&survey->confirmed, verdict->unit, verdict->unit + 1);
}

/* A callback that has had enough is dropped. */
static void pass_on(surveyor *self, nq_unit_callback **callback, const nq_verdict *verdict,
                    const nq_unit_result *result)
{
    if (!*callback)
        return;
    nq_stored_unit described = describe_result(self->all, verdict, result);
    if (!(*callback)(&described, self->spec.context))
        *callback = NULL;
}

static nq_status note_disputed(surveyor *self, const nq_verdict *verdict)
{
    if (verdict->fails_weight && self->survey->failing_weight++ == 0)
        self->survey->first_failing_weight = verdict->unit;
    for (const nq_unit_result *result = verdict->results; result < verdict->end; result++)
        pass_on(self, &self->spec.on_dispute, verdict, result);
    return nq_ranges_append(&self->survey->disputed, verdict->unit, verdict->unit + 1);
}

static nq_status note_unit(const nq_verdict *verdict, void *context, nq_error *error)
{
    surveyor *self = context;
    nq_survey *survey = self->survey;
    const nq_ranges *added = self->spec.total_of;
    if (verdict->winners && (!added || nq_ranges_cover(added, verdict->unit, verdict->unit + 1))) {
        survey->total += verdict->winners->value;
        survey->units_in_total++;
    }
    if (verdict->winners)
        pass_on(self, &self->spec.on_unit, verdict, verdict->winners);
    nq_status status = score_runs(self, verdict);
    if (status == NQ_OK)
        status = nq_ranges_append(&survey->stored, verdict->unit, verdict->unit + 1);
    if (status == NQ_OK && !verdict->winners)
        status = note_disputed(self, verdict);
    else if (status == NQ_OK && verdict->winning_runs > 1)
        status = note_confirmed(self, verdict);
    return status == NQ_OK ? NQ_OK : fail_plainly(error, status);
}

static void match_hosts(const nq_runs *runs, nq_run_score *scores)
{
    for (size_t i = 0; i < runs->count; i++)
        while (strcmp(runs->items[scores[i].host].host, runs->items[i].host) != 0)
            scores[i].host++;
}

static nq_status count_hosts(nq_survey *survey, nq_error *error)
{
    size_t run_count = survey->run_count;
    nq_run_score *by_host = calloc(run_count + 1, sizeof *by_host);
    if (!by_host)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    for (size_t i = 0; i < run_count; i++) {
        by_host[survey->scores[i].host].results += survey->scores[i].results;
        by_host[survey->scores[i].host].confirmed += survey->scores[i].confirmed;
    }
    for (size_t i = 0; i < run_count; i++) {
        survey->hosts += by_host[i].results > 0;
        survey->confirming_hosts += by_host[i].confirmed > 0;
    }
    free(by_host);
    return NQ_OK;
}

nq_status nq_take_survey(nq_collection *all, nq_survey_spec spec, nq_survey *survey,
                         nq_error *error)
{
    *survey = (nq_survey){.scores = calloc(all->runs.count + 1, sizeof(nq_run_score))};
    if (!survey->scores)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    survey->run_count = all->runs.count;
    match_hosts(&all->runs, survey->scores);
    surveyor self = {all, survey, spec};
    nq_status status = nq_collection_scan(all, note_unit, &self, error);
    return status == NQ_OK ? count_hosts(survey, error) : status;
}
