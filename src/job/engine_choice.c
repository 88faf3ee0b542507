/* Picks an engine by figures that follow from the problem alone, so that all shards and ranks of a
 * job pick the same. */
#include "job/engine_choice.h"

#include "join/units/symmetry.h"
#include "search/search.h"

/* Below this size the join engine's set-up costs more than the whole search of an empty board. */
enum { JOIN_FROM_SIZE = 11 };

/* In the nanoseconds of nq_search_cost. The join engine visits every profile, however short closed
 * squares make its lists. Where the engines are close, that floor is nearly all of its time; where
 * the lists are long, the search is slower still. Fitted to boards of sizes 14 to 32. */
static const double JOIN_SET_UP_COST = 1e6, JOIN_PROFILE_COST = 2.5;

/* The ways to choose which of a part's rows or columns hold its white queens. */
static double white_sets(const nq_ranking *ranking, nq_part part, int queens)
{
    uint32_t white = ranking->can_be_white[part], black = ranking->can_be_black[part];
    int either = count_bits(white & black), chosen = queens - count_bits(white & ~black);
    double ways = chosen >= 0 && chosen <= either;
    for (int i = 0; i < chosen; i++)
        ways = ways * (either - i) / (i + 1);
    return ways;
}

static double count_profiles(const nq_problem *problem)
{
    nq_ranking ranking = nq_ranking_of(problem);
    double profiles = 0;
    for (int even = 0; even <= part_width(problem->size, 0); even++) {
        int odd = even - problem->size % 2;
        profiles += white_sets(&ranking, EVEN_ROWS, even) * white_sets(&ranking, ODD_ROWS, odd) *
                    white_sets(&ranking, EVEN_COLUMNS, even) *
                    white_sets(&ranking, ODD_COLUMNS, odd);
    }
    return profiles;
}

nq_engine nq_engine_for(const nq_problem *problem)
{
    if (nq_problem_is_empty_board(problem))
        return problem->size >= JOIN_FROM_SIZE ? NQ_ENGINE_JOIN : NQ_ENGINE_SEARCH;
    double join_cost = JOIN_SET_UP_COST + JOIN_PROFILE_COST * count_profiles(problem);
    return join_cost < (double)nq_search_cost(problem) ? NQ_ENGINE_JOIN : NQ_ENGINE_SEARCH;
}
