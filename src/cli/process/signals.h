/* Signals that cancel the work, so that a command can save what it has: SIGINT, SIGTERM and SIGHUP,
 * and SIGUSR1, SIGUSR2 and SIGXCPU, by which batch systems warn a job of its end. */
#ifndef NQ_CLI_PROCESS_SIGNALS_H
#define NQ_CLI_PROCESS_SIGNALS_H

#include "nqueens.h"

/* Installs the handlers, and returns the flag that they set. A blocked system call then fails with
 * EINTR. */
const nq_cancel *cancel_on_signals(void);

/* The number of the latest, or 0. */
int caught_signal(void);

/* If a signal was caught, dies of it. A shell then reports 128 + its number, and leaves its loop.
 */
void end_by_caught_signal(void);

#endif
