/* How the processes of one count talk.
 *
 * Rank 0 is the coordinator: it sends every other rank a job message, and from then on replies to
 * reports. A rank awaits each reply before its next report, so two ranks never wait to send to each
 * other. Everyone polls and sleeps, because MPI's own waiting would spin on a core.
 *
 * Reports are also heartbeats. A rank that falls silent may speak again at any time, even during a
 * later count over the same link. Two rules make that harmless. Every report names its count. And
 * rank 0's last message of a count is always a dismissal, which the rank reads before it leaves.
 *
 * A message may come from another build, or through a faulty link, so each is checked before use.
 * Its flags are bytes, since a bool may hold only 0 or 1.
 */
#ifndef NQ_CLUSTER_PROTOCOL_H
#define NQ_CLUSTER_PROTOCOL_H

#include <string.h>
#include <unistd.h>

#include "schedule/state.h"
#include "store/checkpoint.h"

#define NQ_POLL_SECONDS 0.005

/* A count that is stopping early waits only this long for a silent rank. */
#define NQ_GRACE_SECONDS 3.0

static inline void pause_polling(void)
{
    usleep((useconds_t)(1e6 * NQ_POLL_SECONDS));
}

/* Measures how long a process has listened. A long gap between two readings means that the process
 * itself was held up, by its disk or by a suspension, and says nothing of the others' silence. */
typedef struct nq_listening_clock {
    double seconds, last_reading;
} nq_listening_clock;

double nq_listening_seconds(nq_listening_clock *clock);

/* Whether a message of this size is a head and then whole items. */
static inline bool is_whole_message(size_t size, size_t head_size, size_t item_size)
{
    return size >= head_size && (size - head_size) % item_size == 0;
}

#define IS_TERMINATED(text) (memchr(text, '\0', sizeof(text)) != NULL)

nq_status nq_malformed_message(int rank, nq_error *error);

/* A message of this size, in place of a job message or a reply, dismisses the rank. */
enum { DISMISSAL_BYTES = 1 };

typedef struct nq_job_message {
    char version[32];
    uint64_t count_id;      /* never 0 */
    double silence_seconds; /* as in nq_cluster */
    double seconds_left;    /* until the time limit; infinite if there is none */
    nq_job_identity identity;
    nq_range work[]; /* all ranks number these units alike, as a view */
} nq_job_message;

typedef struct nq_report {
    nq_run_record run;
    uint64_t count_id; /* 0 if the job message could not be read */
    uint32_t spans_wanted;
    uint8_t is_last; /* its reply is the dismissal */
    nq_status status;
    nq_error error;
    nq_finished units[];
} nq_report;

typedef struct nq_reply {
    uint8_t stop;      /* drop the work in hand */
    uint8_t exhausted; /* there are no more spans, unless a rank falls silent */
    nq_span spans[];
} nq_reply;

#endif
