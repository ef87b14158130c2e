/* The three lists in a dump's traffic. */
#ifndef PVARIUM_PROFILE_FLOWS_H
#define PVARIUM_PROFILE_FLOWS_H

enum flow {
    FLOW_SENT,
    FLOW_PUT,
    FLOW_GOT,
    FLOWS
};

/* Each one's key, with the pvars that it is made of. */
extern const struct traffic_flow {
    const char *key, *counts, *bytes;
} traffic_flows[FLOWS];

#endif
