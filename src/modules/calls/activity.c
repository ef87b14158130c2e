#include "modules/calls/activity.h"

#include "common/clock.h"
#include "common/compiler.h"
#include "common/cycles.h"
#include "modules/calls/overlap.h"
#include "mpi/comm.h"

#include <inttypes.h>

enum {
    MOST_THREADS = 64,
    LONGEST_LINE = 80
};

struct activity serial_activity;
SIGNAL_SAFE_THREAD_LOCAL struct activity *thread_activity;

static struct {
    struct activity shown[MOST_THREADS], unseen;
    pthread_key_t key;
    bool has_key;
} threads;

static void give_back(void *taken)
{
    struct activity *activity = taken;
    thread_activity = NULL;
    activity_end(activity);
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
    for (int i = 0; threads.has_key && i < MOST_THREADS; i++) {
        if (!atomic_exchange(&threads.shown[i].is_taken, true)) {
            pthread_setspecific(threads.key, &threads.shown[i]);
            return thread_activity = &threads.shown[i];
        }
    }
    return thread_activity = &threads.unseen;
}

void activity_set_finalizing(bool is_finalizing)
{
    activity_begin(&serial_activity, ACTIVITY_FINALIZE | ACTIVITY_BY_CLOCK, (MPI_Comm){0},
                   MPI_UNDEFINED, is_finalizing ? clock_nanoseconds() : 0);
}

static void print_peer(MPI_Comm comm, int peer, struct text *text)
{
    int world_rank = comm == MPI_COMM_WORLD ? peer : comm_world_rank_for_bystander(comm, peer);
    if (comm && peer == MPI_ANY_SOURCE)
        text_append(text, "any");
    else if (world_rank == MEMBER_OUTSIDE)
        text_append(text, "outside");
    else if (world_rank >= 0)
        text_append(text, "%d", world_rank);
}

static uint64_t nanoseconds_since(const struct activity *activity, uint64_t began)
{
    return activity->function & ACTIVITY_BY_CLOCK ? clock_nanoseconds() - began
                                                  : cycles_nanoseconds_since(began);
}

/* False if the call ended meanwhile. */
static bool print_call(const struct activity *activity, struct text *text)
{
    uint64_t began = activity->began;
    if (began == 0)
        return true;
    unsigned function = activity->function & ~(unsigned)ACTIVITY_BY_CLOCK;
    uint64_t elapsed = nanoseconds_since(activity, began);
    MPI_Comm comm = activity->comm;
    int peer = activity->peer;
    if (activity->began != began)
        return false;
    text_append(text, "MPI_%s\t",
                function == ACTIVITY_FINALIZE ? "Finalize" : counters_name_of(function));
    print_peer(comm, peer, text);
    text_append(text, "\t%" PRIu64 "\n", elapsed);
    return true;
}

/* A thread that makes short calls may be in the next one before it has been read. */
static void print_latest_call(const struct activity *activity, struct text *text)
{
    for (int tries = 0; tries < 8 && !print_call(activity, text); tries++)
        ;
}

struct interruption activity_interrupt(void)
{
    struct activity *call = &serial_activity;
    if (call->began == 0)
        return (struct interruption){0};
    struct interruption interruption = {call->began,    call->in_handlers, clock_nanoseconds(),
                                        call->function, call->peer,        call->comm};
    call->in_handlers = 0;
    activity_end(call);
    return interruption;
}

void activity_resume(const struct interruption *interruption)
{
    if (interruption->began == 0)
        return;
    serial_activity.in_handlers =
        interruption->in_handlers + clock_nanoseconds() - interruption->since;
    activity_begin(&serial_activity, interruption->function, interruption->comm, interruption->peer,
                   interruption->began);
}

int activity_measure(const struct pvarium_query *query)
{
    (void)query;
    return (MOST_THREADS + 1) * LONGEST_LINE;
}

int activity_read(const struct pvarium_query *query, char *value)
{
    struct text text = {.data = value, .size = (size_t)query->count};
    value[0] = '\0';
    print_latest_call(&serial_activity, &text);
    for (int i = 0; i < MOST_THREADS; i++)
        print_latest_call(&threads.shown[i], &text);
    return PVARIUM_OK;
}

int activity_read_time(const struct pvarium_query *query, double *seconds)
{
    (void)query;
    uint64_t began = serial_activity.began;
    uint64_t elapsed = began ? nanoseconds_since(&serial_activity, began) : 0;
    *seconds =
        clock_to_seconds(overlap_under_way() + (serial_activity.began == began ? elapsed : 0));
    return PVARIUM_OK;
}
