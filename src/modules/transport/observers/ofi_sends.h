/* Watches the sends of libfabric endpoints. */
#ifndef PVARIUM_MODULES_TRANSPORT_OBSERVERS_OFI_SENDS_H
#define PVARIUM_MODULES_TRANSPORT_OBSERVERS_OFI_SENDS_H

#include "common/keymap.h"
#include "modules/transport/observers/ofi_hook.h"
#include "profile/connmap/method.h"

#include <pthread.h>

enum {
    OFI_NOTED_BITS = 10,
    OFI_NOTED_SLOTS = 1 << OFI_NOTED_BITS
};

/* An address vector, whose entries are the peers of the endpoints that are bound to it. */
struct ofi_peers {
    /* A direct-mapped cache of the entries whose sends need no further note. */
    _Atomic uint64_t noted[OFI_NOTED_SLOTS];
    struct ofi_object *vector;
    uint64_t entry_mask; /* leaves out the bits that choose a receive context */
    const struct method *method;
    pthread_mutex_t lock; /* for adding channels */
    struct keymap channels;
    struct ofi_object *_Atomic first_endpoint; /* while it is open */
    struct ofi_peers *next;
};

/* Their owner is the endpoint's ofi_peers. */
extern const struct ofi_patch ofi_send_patches[];

/* The address for an endpoint's name, which is padded with zeros. */
uint64_t ofi_address_of(const char name[OFI_LONGEST_NAME]);

void ofi_sends_rearm(struct ofi_peers *peers);

#endif
