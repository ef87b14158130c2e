#include "runtime/wrappers/requests.h"

#include "common/keymap.h"
#include "common/log.h"
#include "modules/usage.h"
#include "mpi/status.h"
#include "runtime/wrappers/transfers.h"

#include <pthread.h>
#include <stdlib.h>

static struct keymap requests;
static struct request no_request;
struct request *recent_requests[1 << RECENT_REQUEST_BITS] = {[0 ...(1 << RECENT_REQUEST_BITS) - 1] =
                                                                 &no_request};

struct request *request_if_known(MPI_Request handle)
{
    struct request *request = request_guess(handle);
    if ((request == &no_request || request->handle != handle) &&
        (request = keymap_find(&requests, HANDLE_KEY(handle))))
        __atomic_store_n(&recent_requests[hash_line(HANDLE_KEY(handle), RECENT_REQUEST_BITS)],
                         request, __ATOMIC_RELEASE);
    return request;
}

__attribute__((cold)) static struct request *add_request(MPI_Request handle)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct request unread;
    pthread_mutex_lock(&lock);
    struct request *request = request_if_known(handle);
    struct request *added = request ? NULL : malloc(sizeof *added);
    if (added)
        *added = (struct request){.handle = handle, .usage_site = UINT32_MAX};
    if (added && keymap_put(&requests, HANDLE_KEY(handle), added))
        request = added;
    else
        free(added);
    pthread_mutex_unlock(&lock);
    if (!request)
        LOG_FIRST_TIME("out of memory: some requests go uncounted");
    return request ? request : &unread;
}

struct request *request_for(MPI_Request handle)
{
    struct request *request = request_if_known(handle);
    return request ? request : add_request(handle);
}

static void deactivate(uintptr_t handle, void *entry, void *unused)
{
    (void)handle, (void)unused;
    __atomic_fetch_and(&((struct request *)entry)->state, ~(unsigned)REQUEST_IS_ACTIVE,
                       __ATOMIC_RELAXED);
}

void request_deactivate_all(void)
{
    keymap_visit(&requests, deactivate, NULL);
}

static struct request *note_persistent(const struct call *call, enum request_kind kind,
                                       uint64_t bytes, MPI_Request handle)
{
    struct request *request = request_for(handle);
    request_set_state(request, call->is_concurrent, kind | REQUEST_IS_PERSISTENT);
    request_describe(request, call);
    request->posting.counters = NULL;
    request->posting.bytes = bytes;
    request->destination = NULL;
    return request;
}

void request_note_send(const struct call *call, MPI_Count count, MPI_Request handle)
{
    struct request *request = note_persistent(call, REQUEST_SEND, call_bytes(call, count), handle);
    if (call->peer != MPI_PROC_NULL)
        request->destination = transfer_peer(call);
}

void request_note_receive(const struct call *call, MPI_Request handle)
{
    call_use_comm(call);
    note_persistent(call, REQUEST_RECEIVE, 0, handle);
}

void request_note_collective(const struct call *call, uint64_t share, MPI_Request handle)
{
    note_persistent(call, REQUEST_COLLECTIVE, share, handle);
}

void request_count_starts(struct call *call, int count, const MPI_Request *handles)
{
    for (int i = 0; i < count; i++) {
        struct request *request = request_if_known(handles[i]);
        if (!request || !(pvarium_load(&request->state) & REQUEST_IS_PERSISTENT))
            continue;
        call_add_bytes(call, request->posting.bytes);
        if (request->destination)
            peer_count(call->is_concurrent, request->destination, FLOW_SENT,
                       request->posting.bytes);
        request_set_state(request, call->is_concurrent,
                          (pvarium_load(&request->state) & REQUEST_KIND_BITS) |
                              REQUEST_IS_PERSISTENT | REQUEST_IS_ACTIVE);
    }
}

void request_follow(MPI_Request before, MPI_Request after)
{
    const struct request *old = before != after ? request_if_known(before) : NULL;
    if (!old)
        return;
    struct request copy = *old;
    copy.handle = after;
    *request_for(after) = copy;
    request_forget(before);
}

void request_forget(MPI_Request handle)
{
    struct request *request = request_if_known(handle);
    if (request)
        request_set_state(request, true, 0);
}

int request_cancel(MPI_Request *handle)
{
    struct request *request = handle ? request_if_known(*handle) : NULL;
    if (request)
        __atomic_fetch_or(&request->state, REQUEST_MAY_BE_CANCELLED, __ATOMIC_RELAXED);
    return pmpi.Cancel(handle);
}

/* `times` is 1, or -1 to take it back. */
static void count_bytes(const struct posting *posting, uint64_t bytes, uint64_t times)
{
    bool is_concurrent = !traffic_is_serial();
    count_add(is_concurrent, &posting->counters->bytes, times * bytes);
    if (!posting->site)
        return;
    struct usage *usage = usage_of_size(heap_at(posting->site), size_class_of(bytes));
    count_add(is_concurrent, &usage->sized_calls, times);
    count_add(is_concurrent, &usage->bytes, times * bytes);
}

static void take_send_back(const struct posting *posting)
{
    count_bytes(posting, posting->bytes, UINT64_MAX);
    int rank = comm_world_rank_if_named(posting->comm, posting->peer, 0);
    if (rank >= 0)
        peer_take_back(transfer_peer_at(rank), posting->bytes);
}

uint64_t request_count_end(const struct posting *posting, bool may_be_cancelled,
                           const MPI_Status *status)
{
    int is_cancelled = 0;
    if (may_be_cancelled)
        pmpi.Test_cancelled(status, &is_cancelled);
    if (is_cancelled && posting->kind == REQUEST_SEND && posting->counters)
        take_send_back(posting);
    if (is_cancelled || posting->kind != REQUEST_RECEIVE)
        return is_cancelled ? 0 : posting->bytes;
    uint64_t bytes = status_bytes(status);
    if (posting->counters)
        count_bytes(posting, bytes, 1);
    return bytes;
}
