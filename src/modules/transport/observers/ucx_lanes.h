/* Names the method of a UCX endpoint after its lanes: "ucx=sysv;memory,cma;memory". */
#ifndef PVARIUM_MODULES_TRANSPORT_OBSERVERS_UCX_LANES_H
#define PVARIUM_MODULES_TRANSPORT_OBSERVERS_UCX_LANES_H

#include "profile/connmap/method.h"

enum {
    UCX_MOST_LANES = 64, /* UCX's own limit */
    UCX_LANE_SIZE = 96,
    UCX_METHOD_NAME_SIZE = sizeof "ucx=" + (size_t)UCX_MOST_LANES * UCX_LANE_SIZE
};

/* Distinct "transport;device" pairs. Small messages take the first. Zeroed is empty. */
struct ucx_lanes {
    int count;
    char lanes[UCX_MOST_LANES][UCX_LANE_SIZE];
};

void ucx_lanes_add(struct ucx_lanes *lanes, const char *transport, const char *device);

/* Adds the message lanes in the output of ucp_ep_print_info, or none if it is not as expected. */
void ucx_lanes_parse(struct ucx_lanes *lanes, const char *info);

/* The method that a message was seen to take, for a table to intern. It points to `name`. */
struct method ucx_lanes_method(const struct ucx_lanes *lanes, char name[UCX_METHOD_NAME_SIZE]);

bool ucx_lanes_have_tcp(const struct ucx_lanes *lanes);

#endif
