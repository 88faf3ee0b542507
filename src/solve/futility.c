#include "solve/futility.h"

#include "job/engine_choice.h"
#include "platform/memory.h"
#include "solve/constrained.h"

/* Of the forecast effort of the work. The solver seldom needs it all: it stops at any solution. */
static const double SOLVER_SHARE = 1.0 / 16;

nq_status nq_is_futile(const nq_problem *problem, double effort, const nq_team_spec *team,
                       nq_monitor *monitor, bool *is_futile, nq_error *error)
{
    nq_solvability verdict = NQ_UNDECIDED;
    nq_status status = NQ_OK;
    if (!nq_problem_is_empty_board(problem))
        status = nq_decide(problem, effort > NQ_BRIEF_EFFORT ? SOLVER_SHARE * effort : 0, team,
                           monitor, &verdict, error);
    *is_futile = verdict == NQ_UNSOLVABLE;
    return status;
}

static nq_progress forecast_progress(void *seconds_left, double seconds)
{
    return (nq_progress){.seconds = seconds, .seconds_left = *(double *)seconds_left};
}

nq_status nq_count_is_futile(const nq_job *job, nq_monitor *monitor, bool *is_futile,
                             nq_error *error)
{
    *is_futile = false;
    if (names_its_engine(job) || nq_problem_is_empty_board(&job->problem))
        return NQ_OK;
    double effort = (double)nq_sum_effort(job->sum);
    if (effort > NQ_BRIEF_EFFORT)
        effort = nq_least_cost(nq_engine_costs_of(&job->problem));
    double seconds_left = effort * 1e-9 / job->team.threads;
    nq_monitor_measure_by(monitor, forecast_progress, &seconds_left);
    nq_status status = nq_is_futile(&job->problem, effort, &job->team, monitor, is_futile, error);
    nq_monitor_measure_by(monitor, NULL, NULL);
    return status;
}
