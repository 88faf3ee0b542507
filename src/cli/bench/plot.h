/* A study as an SVG picture. */
#ifndef NQ_CLI_BENCH_PLOT_H
#define NQ_CLI_BENCH_PLOT_H

#include <stdio.h>

#include "bench/study.h"

/* Writes the first line, so that a full disk shows before the work starts. */
void plot_begin(FILE *file);

/* Draws the rows that have a run: speed-up against threads, time against N, or both. */
void plot_study(FILE *file, const study *self);

#endif
