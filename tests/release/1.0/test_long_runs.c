/* Checkpoints and clusters, as a client of release 1.0 sees them. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>

#include "client.h"

enum { SIZE = 12, SOLUTIONS = 14200 };

static const char *const shards[] = {"1.db", "2.db"};
static const char *const merged[] = {"merged.db"};
static char folder[] = "/tmp/nqueens-test-XXXXXX";
static time_t began;

static nq_request *the_job(void)
{
    return SIZED(nq_request, .size = SIZE, .engine = NQ_ENGINE_SEARCH);
}

static nq_options *one_thread(void)
{
    return SIZED(nq_options, .threads = 1, .kernel = NQ_KERNEL_PORTABLE);
}

static int count_both_shards(UNUSED_STATE)
{
    began = time(NULL);
    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder), 0);
    for (int i = 0; i < 2; i++) {
        nq_long_run *run =
            SIZED(nq_long_run, .checkpoint = shards[i], .shard = i + 1, .shard_count = 2);
        assert_int_equal(nq_count_long(the_job(), one_thread(), run, SIZED(nq_result), NULL),
                         NQ_SHARD_DONE);
    }
    return 0;
}

static int remove_folder(UNUSED_STATE)
{
    return remove(shards[0]) | remove(shards[1]) | remove(merged[0]) | remove(folder);
}

static void a_summary_tells_the_job_and_what_is_missing(UNUSED_STATE)
{
    nq_request *job = SIZED(nq_request);
    nq_summary *summary = SIZED(nq_summary);
    assert_int_equal(nq_summarize(shards, 1, job, summary, FENCED(nq_error)), NQ_OK);
    assert_int_equal(job->size, SIZE);
    assert_int_equal(job->engine, NQ_ENGINE_SEARCH);
    assert_true(0 < summary->units_done && summary->units_done < summary->units_total);
    assert_true(0 < summary->fraction && summary->fraction < 1);
    assert_true(summary->seconds > 0 && summary->cpu_seconds > 0);
    assert_true(summary->seconds_left > 0 && summary->cpu_seconds_left > 0);
    assert_int_equal(summary->runs, 1);
    assert_int_equal(summary->shard_count, 2);
    assert_string_equal(summary->unfinished_shards, "2");
}

static void shards_merge_to_the_total(UNUSED_STATE)
{
    nq_request *job = SIZED(nq_request);
    nq_result *result = SIZED(nq_result);
    assert_int_equal(nq_merge(shards, 1, merged[0], NULL, result, NULL), NQ_INCOMPLETE);
    assert_int_equal(nq_merge(shards, 2, merged[0], job, result, NULL), NQ_OK);
    assert_int_equal(job->size, SIZE);
    assert_total(result->solutions, SOLUTIONS);
    assert_int_equal(result->kernel, NQ_KERNEL_PORTABLE);

    nq_summary *summary = SIZED(nq_summary);
    assert_int_equal(nq_summarize(merged, 1, NULL, summary, NULL), NQ_OK);
    assert_int_equal(summary->units_done, result->units);
}

typedef struct units_seen {
    uint64_t count, total;
} units_seen;

static bool add_unit(const nq_stored_unit *unit, void *context)
{
    units_seen *seen = context;
    char host[256] = "";
    assert_int_equal(gethostname(host, sizeof host - 1), 0);
    assert_int_equal(unit->unit, seen->count++);
    assert_string_equal(unit->version, nq_version());
    assert_string_equal(unit->kernel, "portable");
    assert_string_equal(unit->host, host);
    assert_true(llabs(unit->started - began) < 3600);
    seen->total += unit->value.low;
    return true;
}

static void stored_units_come_in_order_and_add_up(UNUSED_STATE)
{
    units_seen seen = {0};
    assert_int_equal(nq_stored_units(shards, 2, add_unit, &seen, NULL), NQ_OK);
    assert_int_equal(seen.total, SOLUTIONS);
}

static void an_audit_confirms_its_sample(UNUSED_STATE)
{
    nq_audit_request *request = SIZED(nq_audit_request, .checkpoint = shards[0], .sample = 3,
                                      .seed = 1, .time_limit = 1000);
    nq_audit_result *result = SIZED(nq_audit_result);
    assert_int_equal(nq_audit(request, one_thread(), result, NULL), NQ_OK);
    assert_true(result->units_stored > 3);
    assert_int_equal(result->units_sampled, 3);
    assert_int_equal(result->units_confirmed, 3);
    assert_true(result->seconds > 0);

    request->checkpoint = "absent.db";
    nq_error *error = FENCED(nq_error);
    assert_int_equal(nq_audit(request, NULL, result, error), NQ_ERROR_FILE);
    assert_non_null(strstr(error->message, "absent.db"));
}

static void a_time_limit_leaves_a_count_incomplete(UNUSED_STATE)
{
    nq_request *request = SIZED(nq_request, .size = 22, .engine = NQ_ENGINE_SEARCH);
    nq_long_run *run = SIZED(nq_long_run, .time_limit = 0.01);
    assert_int_equal(nq_count_long(request, one_thread(), run, SIZED(nq_result), NULL),
                     NQ_INCOMPLETE);
}

/* One of two ranks, which are threads joined by a pair of sockets. */
typedef struct endpoint {
    int socket, peer;
    nq_cluster *cluster;
    nq_options *options;
    nq_status status;
} endpoint;

static bool send_packet(int rank, const void *message, size_t size, void *context)
{
    const endpoint *self = context;
    return rank == self->peer && send(self->socket, message, size, 0) == (ssize_t)size;
}

static void *receive_packet(int *rank, size_t *size, void *context)
{
    const endpoint *self = context;
    char first;
    ssize_t length = recv(self->socket, &first, 1, MSG_DONTWAIT | MSG_PEEK | MSG_TRUNC);
    if (length <= 0)
        return NULL;
    void *message = malloc(length);
    if (!message || recv(self->socket, message, length, 0) != length)
        abort();
    *rank = self->peer;
    *size = length;
    return message;
}

static void *serve(void *context)
{
    endpoint *self = context;
    self->status = nq_serve(self->cluster, self->options, NULL);
    return NULL;
}

static void two_ranks_count_together(UNUSED_STATE)
{
    int sockets[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, sockets), 0);
    endpoint ranks[2];
    for (int rank = 0; rank < 2; rank++) {
        nq_cluster *cluster = SIZED(nq_cluster, .rank = rank, .ranks = 2, .send = send_packet,
                                    .receive = receive_packet, .context = &ranks[rank]);
        ranks[rank] = (endpoint){sockets[rank], 1 - rank, cluster, one_thread(), NQ_INCOMPLETE};
    }
    pthread_t server;
    assert_int_equal(pthread_create(&server, NULL, serve, &ranks[1]), 0);
    nq_long_run *run = SIZED(nq_long_run, .cluster = ranks[0].cluster);
    nq_result *result = SIZED(nq_result);
    nq_status status = nq_count_long(the_job(), ranks[0].options, run, result, NULL);
    assert_int_equal(pthread_join(server, NULL), 0);
    close(sockets[0]);
    close(sockets[1]);
    assert_int_equal(status, NQ_OK);
    assert_int_equal(ranks[1].status, NQ_OK);
    assert_total(result->solutions, SOLUTIONS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_summary_tells_the_job_and_what_is_missing),
        cmocka_unit_test(shards_merge_to_the_total),
        cmocka_unit_test(stored_units_come_in_order_and_add_up),
        cmocka_unit_test(an_audit_confirms_its_sample),
        cmocka_unit_test(a_time_limit_leaves_a_count_incomplete),
        cmocka_unit_test(two_ranks_count_together),
    };
    return cmocka_run_group_tests(tests, count_both_shards, remove_folder);
}
