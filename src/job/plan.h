/* A request and its options, checked, with every default settled. All public calls start here. */
#ifndef NQ_JOB_PLAN_H
#define NQ_JOB_PLAN_H

#include "board/problem.h"
#include "platform/team.h"

typedef struct nq_plan {
    nq_request request; /* as given, at this library's size */
    nq_options options; /* likewise */
    nq_problem problem;
    nq_engine engine; /* for counting; never AUTO */
    nq_kernel kernel; /* never AUTO */
    nq_team_spec team;
    nq_caches caches;
} nq_plan;

/* These kinds have a search of their own, which uses no kernel. */
static inline bool is_symmetric_kind(nq_kind kind)
{
    return kind == NQ_KIND_HALF_TURN || kind == NQ_KIND_QUARTER_TURN;
}

/* `options` may be NULL. Only a plan made with NQ_OK needs releasing. */
nq_status nq_plan_make(const nq_request *request, const nq_options *options, nq_plan *plan,
                       nq_error *error);
void nq_plan_release(nq_plan *plan);

/* For a long run on a small board, which nq_plan_make would leave without a topology. */
nq_status nq_plan_make_with_topology(const nq_request *request, const nq_options *options,
                                     nq_plan *plan, nq_error *error);

/* The part of a result that says how the plan was run. */
nq_result nq_plan_result(const nq_plan *plan, nq_team_report team);

#endif
