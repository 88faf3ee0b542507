/* What repeated measurements of one quantity come to. */
#ifndef NQ_CLI_REPORTS_STATISTICS_H
#define NQ_CLI_REPORTS_STATISTICS_H

typedef struct statistics {
    double min, median, mean;
    double deviation; /* the standard deviation; NAN for a single value */
    double spread;    /* the deviation over the mean */
} statistics;

/* Sorts the values, of which there must be at least one. */
statistics statistics_of(double *values, int count);

#endif
