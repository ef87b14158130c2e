#include "runtime/recorder/worker.h"

#include "common/clock.h"
#include "common/thread.h"

#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum {
    STACK_SIZE = 1 << 20
};

struct worker {
    const char *provider;
    struct work *_Atomic waiting;
    struct bell bell;
};

static struct worker workers[MOST_WORKERS];
static _Atomic int worker_count;

static void *serve(void *argument)
{
    struct worker *worker = argument;
    thread_claim();
    pthread_setname_np(pthread_self(), "pvarium-worker");
    for (;;) {
        for (struct work *work = atomic_exchange(&worker->waiting, NULL), *next; work;
             work = next) {
            next = work->next;
            work->run(work);
            work->is_out = false;
            bell_ring(&work->done);
        }
        bell_wait(&worker->bell, UINT_MAX);
    }
    return NULL;
}

struct worker *worker_for(const char *provider)
{
    for (int i = 0; i < worker_count; i++)
        if (strcmp(workers[i].provider, provider) == 0)
            return &workers[i];
    if (worker_count == MOST_WORKERS)
        return &workers[strlen(provider) % MOST_WORKERS];
    workers[worker_count].provider = provider;
    return thread_start_unseen(serve, &workers[worker_count], STACK_SIZE) ? &workers[worker_count++]
                                                                          : NULL;
}

struct worker *worker_at(int index)
{
    return index < worker_count ? &workers[index] : NULL;
}

void work_start(struct work *work, struct worker *worker)
{
    work->worker = worker;
    work->is_out = true;
    work->next = worker->waiting;
    while (!atomic_compare_exchange_weak(&worker->waiting, &work->next, work))
        continue;
    bell_ring(&worker->bell);
}

bool work_await(struct work *work, unsigned milliseconds)
{
    uint64_t deadline = clock_milliseconds() + milliseconds;
    for (uint64_t now; work->is_out && (now = clock_milliseconds()) < deadline;)
        bell_wait(&work->done, (unsigned)(deadline - now));
    return !work->is_out;
}
