/* Watches which of the MPI library's UCX endpoints carry messages, and by which method. */
#ifndef PVARIUM_MODULES_TRANSPORT_OBSERVERS_UCX_OBSERVER_H
#define PVARIUM_MODULES_TRANSPORT_OBSERVERS_UCX_OBSERVER_H

#include "common/compiler.h"
#include "modules/transport/observers/ucx_api.h"

#include <stdatomic.h>

/* pvarium's own messages count here. */
bool ucx_observer_has_seen_tcp(void);

void ucx_observer_skip_disconnects(void);

/* For the hooks. */
void ucx_observer_note_endpoint(void *worker, const struct ucx_endpoint_parameters *parameters,
                                ucx_endpoint endpoint);
void ucx_observer_note_send(ucx_endpoint endpoint);
/* Returns whether the disconnect is to be skipped. */
bool ucx_observer_note_disconnect(ucx_endpoint endpoint);

/* A direct-mapped cache of the endpoints whose sends need no further note. Written by the observer
 * alone, and here so that the hooks can inline the test. */
enum {
    UCX_NOTED_SLOTS = 1024,
    UCX_ENDPOINT_ALIGNMENT = 64
};
extern HIDDEN _Atomic ucx_endpoint ucx_noted[UCX_NOTED_SLOTS];

static inline _Atomic ucx_endpoint *ucx_noted_slot(ucx_endpoint endpoint)
{
    return &ucx_noted[(uintptr_t)endpoint / UCX_ENDPOINT_ALIGNMENT % UCX_NOTED_SLOTS];
}

static inline bool ucx_observer_has_noted(ucx_endpoint endpoint)
{
    return atomic_load_explicit(ucx_noted_slot(endpoint), memory_order_acquire) == endpoint;
}

#endif
