/* The interface of a transport layer's observer. Each tells the channels what it learns, and any
 * of its members may be NULL. */
#ifndef PVARIUM_MODULES_TRANSPORT_OBSERVER_H
#define PVARIUM_MODULES_TRANSPORT_OBSERVER_H

#include "modules/transport/channels.h"
#include "modules/transport/directory.h"

struct observer {
    const char *layer;
    /* Those by which the other ranks know this one. None unless the MPI library uses the layer. */
    void (*add_own_addresses)(struct addresses *own);
    /* Has the next send to each peer noted again. */
    void (*rearm)(void);
    /* Called if the probes on this host went around an observed layer. */
    void (*explain_bypass)(const struct directory *directory);
};

extern const struct observer ob1_observer, ucx_observer, ofi_observer, shm_observer;

#endif
