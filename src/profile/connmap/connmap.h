/* The methods between all hosts of a job. Links are directed, and kept as ranges of hosts rather
 * than as a matrix. Functions that return bool fail for lack of memory. */
#ifndef PVARIUM_PROFILE_CONNMAP_CONNMAP_H
#define PVARIUM_PROFILE_CONNMAP_CONNMAP_H

#include "common/rangeset.h"
#include "profile/connmap/method.h"

struct connmap_link {
    const struct method *method;
    struct rangeset to;
    /* They reach a host this way alone, which other ranks of their own reach by the majority's. */
    struct rangeset odd_ranks;
};

/* A host may be in several links, if the sending ranks differ. */
struct connmap_row {
    char *name;
    struct rangeset ranks;
    struct connmap_link *links;
    int link_count;
};

struct connmap {
    char *layer;
    int host_count;
    struct connmap_row *rows; /* one per sending host */
    struct method_table methods;
    const struct method *on_host, *off_host; /* the majorities */
};

/* The map owns `layer` and the rows' names once they are set. Clear it even after a failure. */
bool connmap_init(struct connmap *map, int host_count);
void connmap_clear(struct connmap *map);
void connmap_clear_row(struct connmap_row *row);

/* The row's link with that method. The second adds it if need be, and accepts NULL. */
struct connmap_link *connmap_find_link(const struct connmap_row *row, const struct method *method);
struct connmap_link *connmap_link(struct connmap_row *row, const struct method *method);

/* A link by which ranks of that host reach each other over TCP, or NULL. */
const struct connmap_link *connmap_find_tcp_within(const struct connmap *map, int host);

bool connmap_reaches(const struct connmap_row *row, const struct method *method, int to);
bool connmap_connect(struct connmap_row *row, const struct method *method, int first, int last);

/* Call once after all links. A pair stays unknown only if it has no other method, and gets
 * method_unused if it has none. Links are then sorted by method, and none is empty. */
bool connmap_settle(struct connmap *map);

/* The methods that occur in a settled map, sorted, after n/a. For the caller to free. */
struct method_use {
    const struct method *method;
    long long on_host_pairs, off_host_pairs;
};

struct method_use *connmap_count_methods(const struct connmap *map, int *count);

#endif
