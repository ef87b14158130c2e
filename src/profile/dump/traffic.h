/* A dump's "traffic" or else its "traffic_by_host", as pairs. A lack of memory ends the program. */
#ifndef PVARIUM_PROFILE_DUMP_TRAFFIC_H
#define PVARIUM_PROFILE_DUMP_TRAFFIC_H

#include "common/text.h"
#include "profile/flows.h"

#include <jansson.h>

struct dump_pair {
    int from, to;
    double count, bytes;
};

struct dump_traffic {
    bool is_by_host, is_partial;
    struct dump_pairs {
        struct dump_pair *pairs; /* by `from`, and then by `to` */
        size_t count;
    } flows[FLOWS];
    double unlisted_pairs, unlisted_bytes; /* of the lighter pairs of hosts */
};

/* The types have been checked. Returns false with the reason in `error`. Clear it either way. */
bool dump_traffic_read(const json_t *root, int hosts, struct dump_traffic *traffic,
                       struct text *error);
void dump_traffic_clear(struct dump_traffic *traffic);

#endif
