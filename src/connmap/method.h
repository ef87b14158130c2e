/* How messages travel between two ranks, and how we know. */
#ifndef PVARIUM_CONNMAP_METHOD_H
#define PVARIUM_CONNMAP_METHOD_H

#include "util/text.h"

struct method {
    const char *name;     /* such as "ucx=tcp;eth0" */
    const char *kind;     /* self, shared-memory, tcp, rdma or unknown */
    const char *evidence; /* observed, selected, inferred or none */
    struct method *next;  /* in its table */
};

extern const struct method method_self;    /* a host with a single rank */
extern const struct method method_unknown; /* on a layer that is not observed */
extern const struct method method_unused;  /* "n/a": nothing was sent */

/* Zeroed is empty. It may be walked while one thread adds to it. */
struct method_table {
    struct method *_Atomic first;
};

/* Returns the one copy of that method, or NULL when out of memory. The three above come back as
 * themselves, so pointers can always be compared. */
const struct method *method_intern(struct method_table *table, struct method wanted);

void method_table_clear(struct method_table *table);

/* A line of the map_links pvar is the hosts as ranges, then this: the three fields, each after a
 * tab, and a newline. */
void method_print_line_end(const struct method *method, struct text *text);

/* Splits such a line, given without its newline, in place. Returns its hosts, or NULL. */
const char *method_parse_line(char *line, struct method *method);

#endif
