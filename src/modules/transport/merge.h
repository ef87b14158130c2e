/* What the ranks of some hosts say of those and of their connections. */
#ifndef PVARIUM_MODULES_TRANSPORT_MERGE_H
#define PVARIUM_MODULES_TRANSPORT_MERGE_H

#include "profile/module_merge.h"

#include <stdbool.h>

struct host_entry {
    int host, host_count;
    const char *name, *layer;
    int reporters;
    bool is_closed;
    struct bytes ranks;

    /* While it is open, one for each reporter. */
    struct rank_links {
        int rank;
        struct bytes links;
    } * of_ranks;

    /* Once it is closed, and its size no longer follows the ranks. Each deviation is two methods'
     * names, whether it is on the host, and ranks, as links.h describes them. */
    struct bytes links, deviations;
    bool is_cut;
};

struct transport_part {
    struct host_entry *hosts;
    int count;
};

/* Encodes the members before `ranks`. Those must follow, and then each reporter with its links. */
void transport_put_host(struct buffer *buffer, const struct host_entry *entry);

extern const struct module_merge transport_merge;

#endif
