/* Shows in the record which timed call each thread is in. */
#ifndef PVARIUM_MODULES_CALLS_ACTIVITY_H
#define PVARIUM_MODULES_CALLS_ACTIVITY_H

#include "include/pvarium.h"
#include "mpi/pmpi.h"
#include "record/record.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#define SERIAL_ACTIVITY (&record_head.activities[0])

extern HIDDEN SIGNAL_SAFE_THREAD_LOCAL struct activity *thread_activity;

struct activity *activity_take(void);

ALWAYS_INLINE struct activity *activity_of_caller(bool is_concurrent)
{
    if (!is_concurrent)
        return SERIAL_ACTIVITY;
    return thread_activity ? thread_activity : activity_take();
}

ALWAYS_INLINE void activity_set_comm(struct activity *activity, MPI_Comm comm)
{
    if (sizeof(MPI_Comm) == sizeof(uint32_t))
        atomic_store_explicit(&activity->comm.narrow, (uint32_t)HANDLE_KEY(comm),
                              memory_order_release);
    else
        atomic_store_explicit(&activity->comm.wide, HANDLE_KEY(comm), memory_order_release);
}

ALWAYS_INLINE void activity_begin(struct activity *activity, uint64_t call, MPI_Comm comm, int peer,
                                  uint64_t began)
{
    activity_set_comm(activity, comm);
    if (!__builtin_constant_p(comm) || comm)
        atomic_store_explicit(&activity->peer, peer, memory_order_release);
    atomic_store_explicit(&activity->began, began, memory_order_release);
    atomic_store_explicit(&activity->call, call, memory_order_release);
}

/* For a wait, which has begun without a peer. */
ALWAYS_INLINE void activity_show_request(struct activity *activity, MPI_Comm comm, int peer,
                                         int tag, uint32_t site)
{
    activity_set_comm(activity, comm);
    atomic_store_explicit(&activity->peer, peer, memory_order_release);
    atomic_store_explicit(&activity->tag, tag, memory_order_release);
    uint32_t call = (uint32_t)atomic_load_explicit(&activity->call, memory_order_relaxed);
    atomic_store_explicit(&activity->call, (uint64_t)site << ACTIVITY_REQUEST_SHIFT | call,
                          memory_order_release);
}

ALWAYS_INLINE void activity_show_tag(struct activity *activity, int tag)
{
    if (!__builtin_constant_p(tag))
        atomic_store_explicit(&activity->tag, tag, memory_order_release);
}

/* `clock` is ACTIVITY_BY_CLOCK or 0, as the call had it. What it has waited for stays. */
ALWAYS_INLINE void activity_end(struct activity *activity, uint64_t clock)
{
    uint64_t site =
        activity_request_site(atomic_load_explicit(&activity->call, memory_order_relaxed));
    atomic_store_explicit(&activity->call, site << ACTIVITY_REQUEST_SHIFT | clock,
                          memory_order_release);
}

ALWAYS_INLINE bool activity_is_in_call(const struct activity *activity)
{
    return activity->call % ACTIVITY_BY_CLOCK != 0;
}

/* Around an error handler, whose own calls are not nested in the serial call, since it may never
 * return. The second takes the first's result. */
struct interruption {
    uint64_t began, in_handlers, since, comm;
    uint64_t call; /* 0 if there was none */
    int peer;
};

struct interruption activity_interrupt(void);
void activity_resume(const struct interruption *interruption);

/* The part of a serial call's time that is for mpi_time. */
ALWAYS_INLINE uint64_t activity_time_outside_handlers(uint64_t elapsed)
{
    uint64_t in_handlers = SERIAL_ACTIVITY->in_handlers;
    if (UNLIKELY(in_handlers > 0)) {
        SERIAL_ACTIVITY->in_handlers = 0;
        return elapsed > in_handlers ? elapsed - in_handlers : 0;
    }
    return elapsed;
}

/* Once MPI runs: tells readers of the record the constants that a call may have. */
void activity_note_constants(void);

/* Looks up the world ranks of the peers, which no other process can. From any one thread. */
void activity_translate_peers(void);

/* The callbacks of the pvar calls_under_way. */
int activity_measure(const struct pvarium_query *query);
int activity_read(const struct pvarium_query *query, char *value);

/* That of time_under_way. */
int activity_read_time(const struct pvarium_query *query, double *seconds);

#endif
