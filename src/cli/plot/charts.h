/* Chooses the charts that suit some runs, and fills them. */
#ifndef NQ_CLI_PLOT_CHARTS_H
#define NQ_CLI_PLOT_CHARTS_H

#include "plot/chart.h"
#include "reports/runs.h"

/* Takes a chart that has at least one point, and must draw it. */
typedef void chart_taker(chart *filled, void *context);

void make_charts(const run_list *list, chart_taker *take, void *context);

/* Whether a file holds several runs of one host, which are then drawn against time. */
bool is_history(const run_list *list);

#endif
