#include "platform/team.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#ifdef _OPENMP
#include <omp.h>
#endif

#include "base/clock.h"
#include "base/error.h"
#include "platform/cpus.h"
#include "platform/system.h"

/* Several times what the kernels use. `ulimit -s` and OMP_STACKSIZE can give a thread far less. */
enum { LEAST_STACK_BYTES = 1 << 20 };

struct nq_team {
    nq_team_spec spec; /* its pin is never AUTO */
    nq_team_work *work;
    void *context;
    hwloc_bitmap_t allowed_cpus;

    pthread_mutex_t lock; /* held while the threads are created; guards the next group */
    pthread_cond_t finished;
    bool abandoned;
    int size, joined, returned;
    int absent; /* members that could not get a stack, and so never joined */
    nq_team_report report;

    int thread_count;
    pthread_t threads[];
};

static bool place_worker(const nq_team *team, int worker)
{
    const nq_team_spec *spec = &team->spec;
    if (spec->pin != NQ_PIN_NONE)
        return nq_topology_pin(spec->topology, worker, spec->pin);
    /* A pthread inherits the single place to which OMP_PROC_BIND may have tied its creator. */
    if (spec->runtime == NQ_RUNTIME_PTHREADS)
        nq_system_set_affinity(team->allowed_cpus);
    return false;
}

/* OpenMP lends its threads to later teams and to the host program, so the pinning is undone.
 * Returns whether the worker was pinned. */
static bool work_in_place(const nq_team *team, int worker)
{
    hwloc_bitmap_t before = hwloc_bitmap_alloc();
    bool pinned = before && nq_system_get_affinity(before) && place_worker(team, worker);
    team->work(team->context, worker);
    if (pinned)
        nq_system_set_affinity(before);
    hwloc_bitmap_free(before);
    return pinned;
}

/* Under the lock. */
static bool all_returned(const nq_team *team)
{
    return team->returned + team->absent == team->size;
}

static void serve(nq_team *team)
{
    pthread_mutex_lock(&team->lock);
    bool abandoned = team->abandoned;
    int worker = team->joined++;
    pthread_mutex_unlock(&team->lock);
    if (abandoned)
        return;

    double cpu_start = thread_cpu_seconds();
    bool pinned = work_in_place(team, worker);
    double cpu_seconds = thread_cpu_seconds() - cpu_start;

    pthread_mutex_lock(&team->lock);
    team->report.pinned &= pinned;
    team->report.cpu_seconds += cpu_seconds;
    team->returned++;
    if (all_returned(team))
        pthread_cond_signal(&team->finished);
    pthread_mutex_unlock(&team->lock);
}

/* Returns an errno value. */
static int create_thread(pthread_t *thread, void *(*start)(void *), nq_team *team)
{
    pthread_attr_t attributes;
    int failure = pthread_attr_init(&attributes);
    if (failure)
        return failure;
    size_t stack_bytes = 0;
    pthread_attr_getstacksize(&attributes, &stack_bytes);
    if (stack_bytes < LEAST_STACK_BYTES)
        failure = pthread_attr_setstacksize(&attributes, LEAST_STACK_BYTES);
    if (!failure)
        failure = pthread_create(thread, &attributes, start, team);
    pthread_attr_destroy(&attributes);
    return failure;
}

#ifdef _OPENMP
static void *substitute_main(void *team)
{
    serve(team);
    return NULL;
}

/* OpenMP chooses its threads' stacks. A member whose stack is too small has a fresh thread work in
 * its place, which inherits its CPUs. Member 0 is the team's own thread, so it always works. */
static void serve_as_openmp_member(nq_team *team)
{
    pthread_mutex_lock(&team->lock);
    team->size = omp_get_num_threads();
    pthread_mutex_unlock(&team->lock);

    pthread_t substitute;
    if (omp_get_thread_num() == 0 || nq_system_stack_bytes() >= LEAST_STACK_BYTES) {
        serve(team);
    } else if (create_thread(&substitute, substitute_main, team) == 0) {
        pthread_join(substitute, NULL);
    } else {
        pthread_mutex_lock(&team->lock);
        team->absent++;
        pthread_cond_signal(&team->finished);
        pthread_mutex_unlock(&team->lock);
    }
}

/* Not inlined, because Clang starts the OpenMP runtime on entry to a function with a region. */
__attribute__((noinline)) static void serve_in_parallel_region(nq_team *team)
{
#pragma omp parallel num_threads(team->spec.threads) firstprivate(team)
    serve_as_openmp_member(team);
}
#endif

/* With OpenMP there is one such thread, and it opens the parallel region. */
static void *thread_main(void *argument)
{
    nq_team *team = argument;
#ifdef _OPENMP
    if (team->spec.runtime == NQ_RUNTIME_OPENMP) {
        serve_in_parallel_region(team);
        return NULL;
    }
#endif
    serve(team);
    return NULL;
}

bool nq_runtime_usable(nq_runtime runtime)
{
#ifdef _OPENMP
    if (runtime == NQ_RUNTIME_OPENMP)
        return true;
#endif
    return runtime == NQ_RUNTIME_PTHREADS;
}

/* Runs that leave CPUs free stay unpinned, or they would all crowd together on the first cores. */
static nq_pin settle_pin(const nq_team_spec *spec)
{
    if (!spec->topology)
        return NQ_PIN_NONE;
    if (spec->pin != NQ_PIN_AUTO)
        return spec->pin;
    return spec->threads >= spec->topology->cpu_count ? NQ_PIN_THREADS : NQ_PIN_NONE;
}

/* Returns an errno value. Workers block the signals that ask a program to stop, so that those
 * interrupt the caller's system calls. */
static int create_threads(nq_team *team)
{
    sigset_t blocked, previous;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGHUP);
    sigaddset(&blocked, SIGINT);
    sigaddset(&blocked, SIGTERM);
    sigaddset(&blocked, SIGUSR1);
    sigaddset(&blocked, SIGUSR2);
    sigaddset(&blocked, SIGXCPU);
    pthread_sigmask(SIG_BLOCK, &blocked, &previous);
    pthread_mutex_lock(&team->lock);

    int wanted = team->spec.runtime == NQ_RUNTIME_OPENMP ? 1 : team->spec.threads;
    int failure = 0;
    while (!failure && team->thread_count < wanted) {
        failure = create_thread(&team->threads[team->thread_count], thread_main, team);
        team->thread_count += !failure;
    }
    team->abandoned = failure != 0;

    pthread_mutex_unlock(&team->lock);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return failure;
}

nq_status nq_team_start(const nq_team_spec *spec, nq_team_work *work, void *context, nq_team **team,
                        nq_error *error)
{
    nq_team *fresh = malloc(sizeof *fresh + spec->threads * sizeof(pthread_t));
    hwloc_bitmap_t allowed_cpus = nq_allowed_cpus();
    if (!fresh || !allowed_cpus) {
        free(fresh);
        hwloc_bitmap_free(allowed_cpus);
        return fail_plainly(error, NQ_ERROR_MEMORY);
    }
    *fresh = (nq_team){.spec = *spec,
                       .work = work,
                       .context = context,
                       .allowed_cpus = allowed_cpus,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .size = spec->threads,
                       .report.pinned = true};
    fresh->spec.pin = settle_pin(spec);
    nq_system_condition_init(&fresh->finished);

    int failure = create_threads(fresh);
    if (failure) {
        nq_team_finish(fresh);
        return NQ_FAIL(error, NQ_ERROR_THREADS, "cannot start %d thread%s: %s", spec->threads,
                       plural(spec->threads), strerror(failure));
    }
    *team = fresh;
    return NQ_OK;
}

bool nq_team_wait(nq_team *team, double seconds)
{
    double end = wall_seconds() + seconds;
    pthread_mutex_lock(&team->lock);
    while (!all_returned(team) && wall_seconds() < end)
        nq_system_condition_wait(&team->finished, &team->lock, end - wall_seconds());
    bool finished = all_returned(team);
    pthread_mutex_unlock(&team->lock);
    return finished;
}

nq_team_report nq_team_finish(nq_team *team)
{
    for (int i = 0; i < team->thread_count; i++)
        pthread_join(team->threads[i], NULL);
    /* ThreadSanitizer cannot see OpenMP's barrier, but it does see this lock. */
    pthread_mutex_lock(&team->lock);
    nq_team_report report = team->report;
    report.threads = team->returned;
    pthread_mutex_unlock(&team->lock);

    pthread_cond_destroy(&team->finished);
    pthread_mutex_destroy(&team->lock);
    hwloc_bitmap_free(team->allowed_cpus);
    free(team);
    return report;
}
