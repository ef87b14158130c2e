#include "runtime/wrappers/requests.h"

#include "common/keymap.h"
#include "common/log.h"
#include "runtime/wrappers/transfers.h"

#include <pthread.h>
#include <stdlib.h>

struct load {
    uint64_t bytes;
    struct peer *destination; /* NULL for a collective */
};

static struct {
    pthread_mutex_t lock;
    struct keymap loads;
} requests = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void note(MPI_Request request, struct load load)
{
    request_forget(request); /* the MPI library frees one that fails */
    struct load *kept = malloc(sizeof *kept);
    if (kept)
        *kept = load;
    pthread_mutex_lock(&requests.lock);
    bool is_kept = kept && keymap_put(&requests.loads, HANDLE_KEY(request), kept);
    pthread_mutex_unlock(&requests.lock);
    if (is_kept)
        return;
    free(kept);
    LOG_FIRST_TIME("out of memory: some persistent requests go uncounted");
}

void request_note_send(const struct call *call, MPI_Count count, MPI_Request request)
{
    if (call->peer == MPI_PROC_NULL)
        request_forget(request);
    else
        note(request, (struct load){call_bytes(call, count), transfer_peer(call)});
}

void request_note_receive(const struct call *call, MPI_Request request)
{
    call_use_comm(call);
    request_forget(request);
}

void request_note_collective(uint64_t share, MPI_Request request)
{
    note(request, (struct load){.bytes = share});
}

void request_count_starts(struct call *call, int count, const MPI_Request *started)
{
    for (int i = 0; i < count; i++) {
        const struct load *load = keymap_find(&requests.loads, HANDLE_KEY(started[i]));
        if (load)
            call_add_bytes(call, load->bytes);
        if (load && load->destination)
            peer_count(call->is_concurrent, load->destination, FLOW_SENT, load->bytes);
    }
}

void request_follow(MPI_Request before, MPI_Request after)
{
    if (before == after)
        return;
    pthread_mutex_lock(&requests.lock);
    struct load *load = keymap_take(&requests.loads, HANDLE_KEY(before));
    pthread_mutex_unlock(&requests.lock);
    if (load)
        note(after, *load);
    free(load);
}

void request_forget(MPI_Request request)
{
    if (!keymap_find(&requests.loads, HANDLE_KEY(request)))
        return;
    pthread_mutex_lock(&requests.lock);
    struct load *load = keymap_take(&requests.loads, HANDLE_KEY(request));
    pthread_mutex_unlock(&requests.lock);
    free(load);
}
