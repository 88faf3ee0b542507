#include "process/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>

static nq_cancel cancel;
static atomic_int caught;

static void on_signal(int number)
{
    caught = number;
    nq_cancel_request(&cancel);
}

const nq_cancel *cancel_on_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction action;
        sigaction(numbers[i], NULL, &action);
        if (numbers[i] == SIGHUP && action.sa_handler == SIG_IGN)
            continue; /* under nohup */
        action = (struct sigaction){.sa_handler = on_signal};
        sigaction(numbers[i], &action, NULL);
    }
    return &cancel;
}

int caught_signal(void)
{
    return caught;
}

void end_by_caught_signal(void)
{
    if (!caught)
        return;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0}); /* SIGXCPU would dump core */
    signal(caught, SIG_DFL);
    raise(caught);
    _Exit(128 + caught); /* a container's first process is immune to its own signals */
}
