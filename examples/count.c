/* Counts with progress, and cancels on Ctrl-C or when the time is up: count [N [SECONDS]] */
#include <math.h>
#include <nqueens.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#if !NQ_VERSION_AT_LEAST(1, 0)
#error "This program needs nqueens 1.0 or later."
#endif

static nq_cancel cancel;

static void on_interrupt(int number)
{
    (void)number;
    nq_cancel_request(&cancel); /* NOLINT(bugprone-signal-handler): it only sets an atomic flag */
}

static void on_progress(const nq_progress *progress, void *context)
{
    const double *time_limit = context;
    fprintf(stderr, "%5.1f%% after %.1f s\n", 100 * progress->fraction, progress->seconds);
    if (progress->seconds >= *time_limit)
        nq_cancel_request(&cancel);
}

int main(int argc, char **argv)
{
    int size = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 12;
    double time_limit = argc > 2 ? strtod(argv[2], NULL) : INFINITY;
    signal(SIGINT, on_interrupt);

    nq_request request = NQ_REQUEST_INIT;
    request.size = size;
    nq_options options = NQ_OPTIONS_INIT;
    options.cancel = &cancel;
    options.on_progress = on_progress;
    options.progress_context = &time_limit;
    nq_result result = NQ_RESULT_INIT;
    nq_error error;
    nq_status status = nq_count(&request, &options, &result, &error);
    if (status != NQ_OK) {
        fprintf(stderr, "%s\n", status == NQ_CANCELLED ? "cancelled" : error.message);
        return EXIT_FAILURE;
    }
    char text[NQ_TOTAL_TEXT_SIZE];
    puts(nq_total_text(result.solutions, text));
    return result.check == NQ_CHECK_MISMATCH ? EXIT_FAILURE : EXIT_SUCCESS;
}
