/* How messages travel between two ranks, and how we know. */
#ifndef PVARIUM_PROFILE_CONNMAP_METHOD_H
#define PVARIUM_PROFILE_CONNMAP_METHOD_H

#include "common/text.h"

struct method {
    const char *name;     /* such as "ucx=tcp;eth0" */
    const char *kind;     /* self, shared-memory, tcp, rdma or unknown */
    const char *evidence; /* observed, selected, inferred or none */
    int number;           /* its place in its table */
    const struct method *_Atomic next;
};

/* Every table begins with these, in this order. */
extern const struct method method_unused;  /* "n/a": nothing was sent */
extern const struct method method_unknown; /* on a layer that is not observed */
extern const struct method method_self;    /* a rank itself, or a host with a single rank */

/* Zeroed, it holds just those three. It may be walked while one thread adds to it. */
struct method_table {
    const struct method *_Atomic first_added;
    struct method *last_added;
    void *by_name;
};

/* Returns the one method of that name, or NULL when out of memory. */
const struct method *method_intern(struct method_table *table, struct method wanted);

/* The walk begins at method_unused and ends with NULL. */
const struct method *method_after(const struct method_table *table, const struct method *method);

int method_table_size(const struct method_table *table);
void method_table_clear(struct method_table *table);

/* By name, with n/a first. */
int method_compare(const struct method *a, const struct method *b);

static inline bool method_is_tcp(const struct method *method)
{
    return strcmp(method->kind, "tcp") == 0;
}

/* By kind: shared memory, RDMA, TCP, and then all others. */
int method_slowness(const struct method *method);

/* Such as "shared memory". NULL if its kind is not known. */
const char *method_in_words(const struct method *method);

/* The three fields, with tabs between them and a newline. */
void method_print_line(const struct method *method, struct text *text);

#endif
