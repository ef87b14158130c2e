/* The three lists in a dump's traffic. */
#ifndef PVARIUM_PROFILE_DUMP_FLOWS_H
#define PVARIUM_PROFILE_DUMP_FLOWS_H

enum {
    TRAFFIC_FLOWS = 3
};

/* Each one's key, with the pvars that it is made of. */
extern const struct traffic_flow {
    const char *key, *counts, *bytes;
} traffic_flows[TRAFFIC_FLOWS];

#endif
