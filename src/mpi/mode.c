#include "mpi/mode.h"

#include "common/clock.h"
#include "mpi/pmpi.h"
#include "record/heap.h"
#include "record/record.h"

#include <pthread.h>
#include <sys/param.h>

struct traffic_mode traffic_mode = {.is_on = true};
_Thread_local bool traffic_timer_takes_samples;

static struct {
    pthread_mutex_t lock;
    void (*follow)(void);
    bool has_allowed_threads;
    _Atomic bool has_been_off;
} changes = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void change(bool *setting, bool value)
{
    if (*setting == value)
        return;
    __atomic_store_n(setting, value, __ATOMIC_RELEASE);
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
        record_head.paused += (is_on ? 1 : -1) * (int64_t)clock_nanoseconds();
    change(&traffic_mode.is_on, is_on);
    pthread_mutex_unlock(&changes.lock);
}

void traffic_watch(void)
{
    pthread_mutex_lock(&changes.lock);
    change(&traffic_mode.is_watched, true);
    pthread_mutex_unlock(&changes.lock);
}

bool traffic_profile(void)
{
    if (!heap_open())
        return false;
    pthread_mutex_lock(&changes.lock);
    change(&traffic_mode.is_profiled, true);
    pthread_mutex_unlock(&changes.lock);
    return true;
}

void traffic_time_all(void)
{
    pthread_mutex_lock(&changes.lock);
    change(&traffic_mode.times_all, true);
    pthread_mutex_unlock(&changes.lock);
}

void traffic_note_timer(void)
{
    if (!traffic_timer_takes_samples)
        traffic_time_all();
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
