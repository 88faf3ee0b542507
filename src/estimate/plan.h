/* Cuts a sum into shards for some nodes, and says how long they will take. */
#ifndef NQ_ESTIMATE_PLAN_H
#define NQ_ESTIMATE_PLAN_H

#include "sum/sum.h"

/* `core_seconds` is the CPU time of the whole sum, and may be NaN. `nodes.threads` is at least 1.
 * Fails only for want of memory. */
nq_status nq_plan_shards(const nq_sum *sum, nq_figure core_seconds, nq_nodes nodes,
                         nq_plan_result *plan);

#endif
