/* One peer's counters, and their place in the rank record. */
#ifndef PVARIUM_MODULES_PEERS_SLOT_H
#define PVARIUM_MODULES_PEERS_SLOT_H

#include "profile/flows.h"

#include <stdint.h>

struct peer {
    struct flow_counts {
        uint64_t messages, bytes;
    } flows[FLOWS];
};

struct peer_slot {
    uint64_t rank_plus_one; /* 0 while it is vacant */
    struct peer peer;
};

#endif
