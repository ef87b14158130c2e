#include "modules/calls/activity.h"

#include "common/clock.h"
#include "modules/calls/counters.h"
#include "mpi/comm.h"
#include "record/activity.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/param.h>

enum {
    LONGEST_LINE = 80
};

SIGNAL_SAFE_THREAD_LOCAL struct activity *thread_activity;

static struct {
    struct activity unseen; /* of the threads for which the record has no room */
    pthread_key_t key;
    bool has_key;
} threads;

static void give_back(void *taken)
{
    struct activity *activity = taken;
    thread_activity = NULL;
    activity_end(activity, activity->call & ACTIVITY_BY_CLOCK);
    activity->is_taken = false;
}

static void watch_thread_ends(void)
{
    threads.has_key = pthread_key_create(&threads.key, give_back) == 0;
}

struct activity *activity_take(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_thread_ends);
    for (int i = 1; threads.has_key && i < ACTIVITIES; i++) {
        if (!atomic_exchange(&record_head.activities[i].is_taken, true)) {
            pthread_setspecific(threads.key, &record_head.activities[i]);
            return thread_activity = &record_head.activities[i];
        }
    }
    return thread_activity = &threads.unseen;
}

struct interruption activity_interrupt(void)
{
    struct activity *serial = SERIAL_ACTIVITY;
    if (!activity_is_in_call(serial))
        return (struct interruption){0};
    struct interruption interruption = {serial->began,     serial->in_handlers, clock_nanoseconds(),
                                        serial->comm.wide, serial->call,        serial->peer};
    serial->in_handlers = 0;
    activity_end(serial, serial->call & ACTIVITY_BY_CLOCK);
    return interruption;
}

static MPI_Comm comm_in(uint64_t bits)
{
    MPI_Comm comm;
    memcpy(&comm, &bits, sizeof(MPI_Comm));
    return comm;
}

void activity_resume(const struct interruption *interruption)
{
    if (interruption->call == 0)
        return;
    SERIAL_ACTIVITY->in_handlers =
        interruption->in_handlers + clock_nanoseconds() - interruption->since;
    activity_begin(SERIAL_ACTIVITY, interruption->call, comm_in(interruption->comm),
                   interruption->peer, interruption->began);
}

void activity_note_constants(void)
{
    struct activity model = {0};
    activity_set_comm(&model, MPI_COMM_WORLD);
    record_head.world = model.comm.wide;
    record_head.any_source = MPI_ANY_SOURCE;
}

static int world_peer_of(const struct seen_call *call)
{
    if (call->comm != 0 && call->peer == MPI_ANY_SOURCE)
        return PEER_ANY;
    MPI_Comm comm = comm_in(call->comm);
    int rank =
        comm == MPI_COMM_WORLD ? call->peer : comm_world_rank_for_bystander(comm, call->peer);
    return rank == MEMBER_OUTSIDE ? PEER_OUTSIDE : rank >= 0 ? rank : PEER_NONE;
}

void activity_translate_peers(void)
{
    for (int thread = 0; thread < ACTIVITIES; thread++) {
        struct activity *activity = &record_head.activities[thread];
        struct seen_call call;
        if (!activity_see_polling(&record_head, thread, clock_nanoseconds(), &call) &&
            !activity_see(&record_head, thread, record_head.scale, &call))
            continue;
        /* A wait for several requests changes its peer. */
        int world_peer = world_peer_of(&call);
        if (activity->translated_call == call.mark &&
            (world_peer == PEER_NONE || world_peer == activity->world_peer))
            continue;
        activity->translated_call = 0;
        activity->world_peer = world_peer;
        activity->translated_call = call.mark;
    }
}

int activity_measure(const struct pvarium_query *query)
{
    (void)query;
    return ACTIVITIES * LONGEST_LINE;
}

int activity_read(const struct pvarium_query *query, char *value)
{
    struct text text = {.data = value, .size = (size_t)query->count};
    struct cycle_scale scale = cycles_scale();
    value[0] = '\0';
    for (int thread = 0; thread < ACTIVITIES; thread++) {
        struct seen_call call;
        if (!activity_see(&record_head, thread, scale, &call))
            continue;
        uint64_t now = clock_nanoseconds();
        activity_print_call(counters_name_of((enum counted_function)call.function),
                            world_peer_of(&call), now - MIN(call.began, now), &text);
    }
    return PVARIUM_OK;
}

int activity_read_time(const struct pvarium_query *query, double *seconds)
{
    (void)query;
    struct seen_call call;
    bool is_in_call = activity_see(&record_head, 0, cycles_scale(), &call);
    uint64_t overlap = record_head.overlap;
    *seconds = clock_to_seconds(
        activity_time_under_way(overlap, is_in_call ? &call : NULL, clock_nanoseconds()));
    return PVARIUM_OK;
}
