/* What a program does before anything else. */
#ifndef NQ_CLI_PROCESS_STARTUP_H
#define NQ_CLI_PROCESS_STARTUP_H

/* Halves the time to read the topology. Call it before any thread starts. */
void skip_hwloc_plugins(void);

#endif
