#include "mpi/mode.h"

#include "common/clock.h"
#include "mpi/pmpi.h"

#include <pthread.h>
#include <sys/param.h>

struct traffic_mode traffic_mode = {.is_on = true};

static struct {
    pthread_mutex_t lock;
    void (*follow)(void);
    bool has_allowed_threads;
    _Atomic bool has_been_off;
    /* One word, for signal handlers to read: the time so far without counting. While counting is
     * off the clock is to be added, which makes it negative. */
    _Atomic int64_t paused;
} changes = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void change(bool *setting, bool value)
{
    if (*setting == value)
        return;
    pvarium_store(setting, value);
    if (changes.follow)
        changes.follow();
}

void traffic_set_follower(void (*follow)(void))
{
    pthread_mutex_lock(&changes.lock);
    changes.follow = follow;
    follow();
    pthread_mutex_unlock(&changes.lock);
}

void traffic_switch(bool is_on)
{
    pthread_mutex_lock(&changes.lock);
    if (!is_on)
        changes.has_been_off = true;
    if (is_on != traffic_mode.is_on)
        changes.paused += (is_on ? 1 : -1) * (int64_t)clock_nanoseconds();
    change(&traffic_mode.is_on, is_on);
    pthread_mutex_unlock(&changes.lock);
}

uint64_t traffic_paused_until(uint64_t now)
{
    int64_t paused = changes.paused;
    return paused >= 0 ? (uint64_t)paused : (uint64_t)MAX(paused + (int64_t)now, 0);
}

void traffic_watch(void)
{
    pthread_mutex_lock(&changes.lock);
    change(&traffic_mode.is_watched, true);
    pthread_mutex_unlock(&changes.lock);
}

bool traffic_has_been_off(void)
{
    return changes.has_been_off;
}

void traffic_note_thread_level(int level)
{
    pthread_mutex_lock(&changes.lock);
    changes.has_allowed_threads |= level == MPI_THREAD_MULTIPLE;
    change(&traffic_mode.is_serial, !changes.has_allowed_threads);
    pthread_mutex_unlock(&changes.lock);
}
