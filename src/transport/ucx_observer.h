/* Watches which of the host MPI's UCX endpoints carry messages, and by which method. */
#ifndef PVARIUM_TRANSPORT_UCX_OBSERVER_H
#define PVARIUM_TRANSPORT_UCX_OBSERVER_H

#include "connmap/method.h"
#include "transport/ucx_api.h"

#include <stdatomic.h>

struct ucx_peer {
    ucx_endpoint endpoint;
    uint64_t worker_id;                  /* 0 if UCX does not tell */
    const struct method *_Atomic method; /* set by the first send */
    atomic_bool used;                    /* set after `method` */
};

/* The phases, in order. Endpoints are collected until MPI_Init ends, and watched after it.
 * Call the first before the host's MPI_Init, and the others only if `wanted`. */
void ucx_observer_collect(bool wanted);
void ucx_observer_watch(void);
void ucx_observer_forget_use(void);
void ucx_observer_freeze(void);
void ucx_observer_skip_disconnects(void);

/* From ucx_observer_watch on, the array stays as it is for the life of the process. */
const struct ucx_peer *ucx_observer_peers(int *count);
uint64_t ucx_observer_own_worker_id(void);

/* Every method that was seen, in use since ucx_observer_forget_use or not. */
const struct method *ucx_observer_methods(void);

/* Whether a message left on an endpoint that is none of the peers. */
bool ucx_observer_saw_strays(void);

/* For the wrappers. `caller` is their return address. */
void ucx_observer_note_endpoint(void *worker, const struct ucx_endpoint_parameters *parameters,
                                ucx_endpoint endpoint, const void *caller);
void ucx_observer_note_send(ucx_endpoint endpoint);
/* Returns whether the disconnect is to be skipped. */
bool ucx_observer_note_disconnect(ucx_endpoint endpoint, const void *caller);

/* A direct-mapped cache of the endpoints whose sends need no further note. Written by the observer
 * alone, and here so that the wrappers can inline the test. A hit implies that `ucx` is bound. */
enum {
    UCX_NOTED_SLOTS = 1024,
    UCX_ENDPOINT_ALIGNMENT = 64
};
extern _Atomic ucx_endpoint ucx_noted[UCX_NOTED_SLOTS];

static inline _Atomic ucx_endpoint *ucx_noted_slot(ucx_endpoint endpoint)
{
    return &ucx_noted[(uintptr_t)endpoint / UCX_ENDPOINT_ALIGNMENT % UCX_NOTED_SLOTS];
}

static inline bool ucx_observer_has_noted(ucx_endpoint endpoint)
{
    return atomic_load_explicit(ucx_noted_slot(endpoint), memory_order_acquire) == endpoint;
}

#endif
