#include "reports/score.h"

const score_kind score_kinds[SCORE_KINDS] = {
    [SCORE_NODES] = {"nodes_per_second", "Mnodes/s", 1e6},
    [SCORE_SOLUTIONS] = {"solutions_per_second", "Gsolutions/s", 1e9},
};
