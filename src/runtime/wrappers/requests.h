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
    unsigned switches; /* traffic_switches() then. Across a pause, its end may have been missed. */
    MPI_Comm comm;
    int peer, tag;
    uint32_t site;                      /* or 0 */
    struct function_counters *counters; /* that have its bytes or are to get them, or NULL */
    uint64_t bytes;
};

struct request {
    MPI_Request handle;
    uint64_t stamp; /* odd while it is active */
    struct posting posting;
    bool is_persistent, may_be_cancelled;
    struct peer *destination; /* of a persistent send */

    /* Where its last receive was counted, by the site and the size class. For serial calls. */
    uint64_t usage_key;
    struct usage *usage;
};

enum {
    RECENT_REQUEST_BITS = 8
};

/* The short way to an entry. Written by requests.c alone. */
extern HIDDEN struct request *recent_requests[1 << RECENT_REQUEST_BITS];

ALWAYS_INLINE struct request *request_if_recent(MPI_Request handle)
{
    struct request *request = __atomic_load_n(
        &recent_requests[hash_line(HANDLE_KEY(handle), RECENT_REQUEST_BITS)], __ATOMIC_ACQUIRE);
    return request && request->handle == handle ? request : NULL;
}

struct request *request_if_known(MPI_Request handle);

/* One that nobody reads, when out of memory. */
__attribute__((returns_nonnull)) struct request *request_for(MPI_Request handle);

ALWAYS_INLINE void request_activate(struct request *request)
{
    request->posting.switches = traffic_switches();
    request->may_be_cancelled = false;
    __atomic_store_n(&request->stamp, (pvarium_load(&request->stamp) | 1) + 2, __ATOMIC_RELEASE);
}

ALWAYS_INLINE void request_describe(struct request *request, const struct call *call,
                                    enum request_kind kind)
{
    request->posting.kind = kind;
    request->posting.comm = call->comm;
    request->posting.peer = call->shown_peer;
    request->posting.tag = call->tag;
    request->posting.site = call->site >> ACTIVITY_SITE_SHIFT;
    request->posting.counters = call->counters;
    request->posting.bytes = call->bytes;
}

/* After a nonblocking call has succeeded. */
ALWAYS_INLINE void request_note_posted(const struct call *call, enum family family,
                                       enum bytes_meaning meaning)
{
    struct request *request = request_if_recent(*call->request);
    if (UNLIKELY(!request))
        request = request_for(*call->request);
    request_describe(request, call,
                     meaning == BYTES_POSTED || call->is_exchange ? REQUEST_RECEIVE
                     : meaning == BYTES_SENT                      ? REQUEST_SEND
                     : family == FAMILY_COLLECTIVES               ? REQUEST_COLLECTIVE
                                                                  : REQUEST_OF_NO_PEER);
    if (call->is_exchange)
        request->posting.counters = NULL;
    request->is_persistent = false;
    request_activate(request);
}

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
