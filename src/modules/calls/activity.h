/* The timed call that each thread is in, for another thread to see. */
#ifndef PVARIUM_MODULES_CALLS_ACTIVITY_H
#define PVARIUM_MODULES_CALLS_ACTIVITY_H

#include "common/compiler.h"
#include "common/count.h"
#include "modules/calls/counters.h"

#include <stdatomic.h>

enum {
    ACTIVITY_FINALIZE = COUNTED_FUNCTIONS,
    ACTIVITY_BY_CLOCK = 1 << 16 /* joins the function if `began` is in nanoseconds, not cycles */
};

/* Its thread alone writes it. A reader that finds `began` unchanged has seen one whole call. */
struct activity {
    _Alignas(64) _Atomic uint64_t began; /* 0 between calls */
    _Atomic unsigned function;
    _Atomic int peer;
    _Atomic MPI_Comm comm;
    atomic_bool is_taken;
    uint64_t in_handlers; /* nanoseconds of the serial call that were its error handlers' */
};

extern HIDDEN struct activity serial_activity;
extern HIDDEN SIGNAL_SAFE_THREAD_LOCAL struct activity *thread_activity;

struct activity *activity_take(void);

ALWAYS_INLINE struct activity *activity_of_caller(bool is_concurrent)
{
    if (!is_concurrent)
        return &serial_activity;
    return thread_activity ? thread_activity : activity_take();
}

ALWAYS_INLINE void activity_begin(struct activity *activity, unsigned function, MPI_Comm comm,
                                  int peer, uint64_t began)
{
    atomic_store_explicit(&activity->function, function, memory_order_release);
    atomic_store_explicit(&activity->comm, comm, memory_order_release);
    atomic_store_explicit(&activity->peer, peer, memory_order_release);
    atomic_store_explicit(&activity->began, began, memory_order_release);
}

ALWAYS_INLINE void activity_end(struct activity *activity)
{
    atomic_store_explicit(&activity->began, 0, memory_order_release);
}

/* Around an error handler, whose own calls are not nested in the serial call, since it may never
 * return. The second takes the first's result. */
struct interruption {
    uint64_t began, in_handlers, since;
    unsigned function;
    int peer;
    MPI_Comm comm;
};
struct interruption activity_interrupt(void);
void activity_resume(const struct interruption *interruption);

/* The part of a serial call's time that is for mpi_time. */
ALWAYS_INLINE uint64_t activity_time_outside_handlers(uint64_t elapsed)
{
    uint64_t in_handlers = serial_activity.in_handlers;
    if (UNLIKELY(in_handlers > 0)) {
        serial_activity.in_handlers = 0;
        return elapsed > in_handlers ? elapsed - in_handlers : 0;
    }
    return elapsed;
}

/* Around the last snapshot, which stands for the rest of MPI_Finalize. */
void activity_set_finalizing(bool is_finalizing);

/* The callbacks of the pvar calls_under_way. */
int activity_measure(const struct pvarium_query *query);
int activity_read(const struct pvarium_query *query, char *value);

/* That of time_under_way. */
int activity_read_time(const struct pvarium_query *query, double *seconds);

#endif
