/* One call of a counted function. Its arguments are looked into only once the MPI library has
 * accepted them, so that an invalid one meets the MPI library's error handling untouched. */
#ifndef PVARIUM_MODULES_CALLS_CALL_H
#define PVARIUM_MODULES_CALLS_CALL_H

#include "common/compiler.h"
#include "common/count.h"
#include "common/cycles.h"
#include "modules/calls/activity.h"
#include "modules/calls/blocks.h"
#include "modules/calls/counters.h"
#include "modules/calls/overlap.h"
#include "mpi/cache.h"
#include "mpi/guard.h"
#include "mpi/mode.h"

enum timing {
    UNTIMED,
    TIMED_BY_CYCLES,
    TIMED_BY_CLOCK
};

/* Another thread may free a call's handles while it blocks. So where threads are concurrent, what
 * is known of the handles is copied beforehand. */
struct pins {
    bool has_comm, has_size;
    int world_rank;
    uint64_t size;
};

enum test_finds {
    FINDS_NO_REQUEST, /* it is a probe */
    FINDS_ONE,
    FINDS_SOME,
    FINDS_ALL
};

/* The arguments of a test or a probe. `found` points to a flag or a count. */
struct test {
    enum test_finds finds;
    int count;
    MPI_Request *handles;
    int *found, *indices;
    MPI_Status **statuses;
    MPI_Status *ignored;
};

struct call {
    struct function_counters *counters;
    bool is_concurrent;
    enum timing timing;
    struct cache *cache; /* or NULL */

    /* What the call concerns. The handles may be 0, for none. */
    MPI_Comm comm;
    int peer;       /* its destination, source, target or root, or MPI_UNDEFINED */
    int shown_peer; /* the same, but an exchange's source */
    int tag;        /* of the shown peer */
    bool is_exchange;
    bool posts; /* it makes `request`, which is not persistent */
    MPI_Request *request;
    MPI_Status *status; /* of a receive */
    struct test test;
    MPI_Datatype datatype;
    MPI_Count count;    /* of a call that lookup serves */
    bool needs_general; /* since `count` does not tell its bytes, or its status is wanted */
    struct blocks list;
    MPI_Offset offset; /* of a read */
    struct pins pins;

    unsigned site;      /* its reference, shifted as in an activity, or 0 */
    uint32_t file_comm; /* the item of a collective access's communicator, or 0 */
    uint32_t path;      /* of its file, in the record's heap, or 0 */
    uint64_t bytes;     /* that have been counted for it */
};

/* ---- Before the MPI library's function ---- */

ALWAYS_INLINE bool call_is_timed(enum counted_function function)
{
    return stopwatch_watchers(&call_counters.total_time) != 0 ||
           stopwatch_watchers(&call_counters.of[function].time) != 0;
}

ALWAYS_INLINE enum timing call_timing(enum counted_function function)
{
    if (!call_is_timed(function) && !traffic_is_profiled())
        return UNTIMED;
    return cycles_are_usable() ? TIMED_BY_CYCLES : TIMED_BY_CLOCK;
}

/* While counting is on. Among threads it must not look into handles. */
ALWAYS_INLINE struct call call_in_mode(enum counted_function function, bool is_concurrent,
                                       enum timing timing)
{
    return (struct call){.counters = &call_counters.of[function],
                         .is_concurrent = is_concurrent,
                         .timing = timing,
                         .cache = is_concurrent ? NULL : &serial_cache};
}

/* While counting is off, the call goes to counters that nobody reads. */
ALWAYS_INLINE struct call call_in_any_mode(enum counted_function function)
{
    bool is_on = traffic_is_on();
    return (struct call){.counters = is_on ? &call_counters.of[function] : &call_counters.discarded,
                         .is_concurrent = !traffic_is_serial(),
                         .timing = is_on ? call_timing(function) : UNTIMED,
                         .cache = &serial_cache};
}

ALWAYS_INLINE void call_concerns(struct call *call, MPI_Comm comm, int peer, MPI_Datatype datatype)
{
    call->comm = comm;
    call->peer = call->shown_peer = peer;
    call->datatype = datatype;
}

/* Takes any handles. */
struct pins call_find_pins(MPI_Comm comm, int peer, MPI_Datatype datatype);

/* Completes call_in_any_mode, once it is known what the call concerns. */
ALWAYS_INLINE void call_pin(struct call *call)
{
    if (!call->is_concurrent)
        return;
    call->cache = NULL;
    if (call->comm || call->datatype) {
        call->cache = cache_of_thread();
        call->pins = call_find_pins(call->comm, call->peer, call->datatype);
    }
}

/* So that a call which never returns can be shown with its peer's world rank. */
ALWAYS_INLINE void call_map_comm_if_timed(const struct call *call)
{
    if (call->timing != UNTIMED && call->comm && call->shown_peer != MPI_UNDEFINED &&
        !call->is_concurrent && serial_cache.mapped_comm != call->comm)
        comm_state_if_known(call->comm);
}

uint64_t call_read_clock(void);

ALWAYS_INLINE uint64_t call_to_clock(const struct call *call, uint64_t began)
{
    return call->timing == TIMED_BY_CYCLES ? cycles_to_clock(began) : began;
}

ALWAYS_INLINE uint64_t call_now(const struct call *call)
{
    return call->timing == UNTIMED           ? 0
           : call->timing == TIMED_BY_CYCLES ? cycles_now()
                                             : call_read_clock();
}

/* Give the result to call_end. A nested call leaves the outer one on show. */
ALWAYS_INLINE uint64_t call_begin(const struct call *call, enum guard inside, enum guard outer)
{
    guard = inside;
    count_add(call->is_concurrent, &call->counters->calls, 1);
    if (call->timing == UNTIMED)
        return 0;
    bool is_by_cycles = call->timing == TIMED_BY_CYCLES;
    uint64_t began = call_now(call);
    if (call->is_concurrent)
        overlap_enter(call_to_clock(call, began));
    if (outer == GUARD_OPEN)
        activity_show_tag(activity_of_caller(call->is_concurrent), call->tag);
    if (outer == GUARD_OPEN)
        activity_begin(activity_of_caller(call->is_concurrent),
                       (unsigned)(call->counters - call_counters.of + 1) |
                           (is_by_cycles ? 0 : ACTIVITY_BY_CLOCK) | call->site,
                       call->comm, call->shown_peer, began);
    return began;
}

/* ---- After it ---- */

/* `ended` is from call_now. Returns the call's nanoseconds. */
ALWAYS_INLINE uint64_t call_end(const struct call *call, uint64_t began, uint64_t ended,
                                enum guard outer)
{
    if (call->timing == UNTIMED)
        return 0;
    if (outer == GUARD_OPEN)
        activity_end(call->is_concurrent ? thread_activity : SERIAL_ACTIVITY,
                     call->timing == TIMED_BY_CYCLES ? 0 : ACTIVITY_BY_CLOCK);
    uint64_t elapsed =
        call->timing == TIMED_BY_CYCLES ? cycles_to_nanoseconds(ended - began) : ended - began;
    count_add(call->is_concurrent, &call->counters->time.nanoseconds, elapsed);
    if (call->is_concurrent)
        overlap_leave(call_to_clock(call, began) + elapsed);
    else if (outer == GUARD_OPEN ||
             !activity_is_in_call(SERIAL_ACTIVITY)) /* else a timed call holds it */
        count_add(false, &call_counters.total_time.nanoseconds,
                  activity_time_outside_handlers(elapsed));
    return elapsed;
}

/* ---- Only if it has succeeded ---- */

/* Has the communicator mapped, if this is its first use. */
void call_use_comm(const struct call *call);

/* Of `count` elements of its datatype. 0 if its peer is MPI_PROC_NULL. */
uint64_t call_bytes(const struct call *call, MPI_Count count);

ALWAYS_INLINE void call_add_bytes(struct call *call, uint64_t bytes)
{
    call->bytes += bytes;
    count_add(call->is_concurrent, &call->counters->bytes, bytes);
}

#endif
