/* What each request is for, from its posting to its completion. MPI libraries reuse their handles,
 * so a handle keeps its entry, and following it takes no lock and allocates nothing. */
#ifndef PVARIUM_RUNTIME_WRAPPERS_REQUESTS_H
#define PVARIUM_RUNTIME_WRAPPERS_REQUESTS_H

#include "common/hash.h"
#include "modules/calls/call.h"

enum request_kind {
    REQUEST_OF_NO_PEER,
    REQUEST_SEND,
    REQUEST_RECEIVE,
    REQUEST_COLLECTIVE
};

struct posting {
    enum request_kind kind;
    MPI_Comm comm;
    int peer, tag;
    uint32_t site;                      /* or 0 */
    struct function_counters *counters; /* that have its bytes or are to get them, or NULL */
    uint64_t bytes;
};

/* A request's state is one word, so that a serial call sets it and tests it at once. */
enum {
    REQUEST_KIND_BITS = 3,
    REQUEST_IS_ACTIVE = 1 << 2,
    REQUEST_IS_PERSISTENT = 1 << 3,
    REQUEST_MAY_BE_CANCELLED = 1 << 4,
    REQUEST_IS_PLAIN = 1 << 5,   /* a receive whose bytes are to be counted */
    REQUEST_IS_UNNAMED = 1 << 6, /* of its posting, only the counters were noted */
    REQUEST_GENERATION = 1 << 8  /* among threads, what stands above this grows with each use */
};

struct request {
    MPI_Request handle;
    unsigned state;
    struct posting posting;   /* but for its kind */
    struct peer *destination; /* of a persistent send */

    /* Where its last receive was counted, with that site and those bytes. For serial calls. */
    uint32_t usage_site;
    uint64_t usage_bytes;
    struct usage *usage;
};

enum {
    RECENT_REQUEST_BITS = 8
};

/* The short way to an entry. Written by requests.c alone, and never NULL. */
extern HIDDEN struct request *recent_requests[1 << RECENT_REQUEST_BITS];

/* It may be another handle's. */
ALWAYS_INLINE struct request *request_guess(MPI_Request handle)
{
    return __atomic_load_n(&recent_requests[hash_line(HANDLE_KEY(handle), RECENT_REQUEST_BITS)],
                           __ATOMIC_ACQUIRE);
}

struct request *request_if_known(MPI_Request handle);

/* One that nobody reads, when out of memory. */
__attribute__((returns_nonnull)) struct request *request_for(MPI_Request handle);

ALWAYS_INLINE void request_set_state(struct request *request, bool is_concurrent, unsigned state)
{
    if (is_concurrent)
        state |= (pvarium_load(&request->state) | (REQUEST_GENERATION - 1)) + 1;
    __atomic_store_n(&request->state, state, __ATOMIC_RELEASE);
}

ALWAYS_INLINE void request_describe(struct request *request, const struct call *call)
{
    request->posting.comm = call->comm;
    request->posting.peer = call->shown_peer;
    request->posting.tag = call->tag;
    request->posting.site = activity_site(call->site);
}

ALWAYS_INLINE struct request *request_of_call(const struct call *call)
{
    struct request *request = request_guess(*call->request);
    return UNLIKELY(request->handle != *call->request) ? request_for(*call->request) : request;
}

/* After a nonblocking call has succeeded. */
ALWAYS_INLINE void request_note_posted(const struct call *call, enum family family,
                                       enum bytes_meaning meaning)
{
    struct request *request = request_of_call(call);
    unsigned state = meaning == BYTES_POSTED        ? REQUEST_RECEIVE | REQUEST_IS_PLAIN
                     : call->is_exchange            ? REQUEST_RECEIVE
                     : meaning == BYTES_SENT        ? REQUEST_SEND
                     : family == FAMILY_COLLECTIVES ? REQUEST_COLLECTIVE
                                                    : REQUEST_OF_NO_PEER;
    request->posting.counters = call->is_exchange ? NULL : call->counters;
    if (meaning == BYTES_POSTED && call->timing == UNTIMED)
        state |= REQUEST_IS_UNNAMED;
    else
        request_describe(request, call);
    if (meaning != BYTES_POSTED)
        request->posting.bytes = call->bytes;
    request_set_state(request, call->is_concurrent, state | REQUEST_IS_ACTIVE);
}

ALWAYS_INLINE struct posting request_posting(const struct request *request, unsigned state)
{
    struct posting posting = {.counters = request->posting.counters, .peer = MPI_UNDEFINED};
    if (!(state & REQUEST_IS_UNNAMED))
        posting = request->posting;
    posting.kind = state & REQUEST_KIND_BITS;
    return posting;
}

/* Returns whether it may have been cancelled. `state` is from before the call that has ended it,
 * since another thread may have been given its handle at once. */
ALWAYS_INLINE bool request_deactivate(struct request *request, unsigned state)
{
    const unsigned ended = ~(unsigned)(REQUEST_IS_ACTIVE | REQUEST_MAY_BE_CANCELLED);
    unsigned now = pvarium_load(&request->state);
    if (traffic_is_serial())
        pvarium_store(&request->state, now & ended);
    else
        do {
            if (now / REQUEST_GENERATION != state / REQUEST_GENERATION)
                return true;
        } while (!__atomic_compare_exchange_n(&request->state, &now, now & ended, false,
                                              __ATOMIC_RELAXED, __ATOMIC_RELAXED));
    return now & REQUEST_MAY_BE_CANCELLED;
}

/* From any thread, before counting resumes. */
void request_deactivate_all(void);

/* As what a wait is for. */
ALWAYS_INLINE void request_show(struct activity *activity, const struct posting *posting)
{
    if (posting->kind != REQUEST_OF_NO_PEER)
        activity_show_request(activity, posting->comm,
                              posting->kind == REQUEST_COLLECTIVE ? MPI_UNDEFINED : posting->peer,
                              posting->tag, posting->site);
}

/* These are for persistent ones. */
void request_note_send(const struct call *call, MPI_Count count, MPI_Request handle);
void request_note_receive(const struct call *call, MPI_Request handle);
void request_note_collective(const struct call *call, uint64_t share, MPI_Request handle);
void request_count_starts(struct call *call, int count, const MPI_Request *handles);

/* For a start that has replaced the request. */
void request_follow(MPI_Request before, MPI_Request after);

void request_forget(MPI_Request handle);

/* MPI_Cancel. */
int request_cancel(MPI_Request *handle);

/* Counts what a receive got, or takes back what a cancelled send was counted for. Returns the bytes
 * that the request has moved. */
uint64_t request_count_end(const struct posting *posting, bool may_be_cancelled,
                           const MPI_Status *status);

#endif
