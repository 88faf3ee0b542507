/* Judges every unit of a collection, and adds up the verdicts. */
#ifndef NQ_STORE_SURVEY_H
#define NQ_STORE_SURVEY_H

#include "store/collection.h"

/* How one run's results have fared. */
typedef struct nq_run_score {
    uint64_t results, confirmed, overruled, disputed;
    size_t host;     /* the index of the first run on the same host */
    nq_ranges units; /* of a run of several shards only, to tell which those are */
} nq_run_score;

typedef struct nq_survey {
    nq_ranges stored, disputed, confirmed, confirmed_across_hosts;
    nq_u128 total; /* without the disputed units */
    uint64_t units_in_total;
    uint64_t audited, settled_by_vote;
    uint64_t failing_weight, first_failing_weight; /* how many of the disputed units, and which */
    int hosts, confirming_hosts;
    nq_run_score *scores; /* one for each of the collection's runs */
    size_t run_count;
} nq_survey;

/* Any of these may be NULL. */
typedef struct nq_survey_spec {
    nq_unit_callback *on_dispute, *on_unit; /* as in an nq_review_request */
    void *context;
    const nq_ranges *total_of; /* the only units to add up */
} nq_survey_spec;

/* Free the survey after a failure too. */
nq_status nq_take_survey(nq_collection *all, nq_survey_spec spec, nq_survey *survey,
                         nq_error *error);
void nq_survey_free(nq_survey *survey);

/* Gives NQ_ERROR_CHECK if a unit fails its weight. */
nq_status nq_check_weights(const nq_survey *survey, nq_error *error);

/* Fills the summary's fields about shards, and passes each to `on_shard` unless that is NULL. */
nq_status nq_review_shards(const nq_collection *all, const nq_survey *survey,
                           nq_shard_callback *on_shard, void *context, nq_summary *summary,
                           nq_error *error);

#endif
