/* Writes a finished dump, and tells the user. Each returns whether the dump is where it belongs. */
#ifndef PVARIUM_PROFILE_DOCUMENT_DELIVERY_H
#define PVARIUM_PROFILE_DOCUMENT_DELIVERY_H

#include <jansson.h>
#include <stdbool.h>

struct delivery {
    const char *path;
    double replaces_before; /* as in struct older_dumps */
    bool is_quiet;
};

/* NULL stands for a dump that there was no memory for. */
bool deliver(const json_t *dump, struct delivery delivery);

/* For a spawned job, which inherits its parent's PVARIUM_OUTPUT, or may. */
bool deliver_beside_parents(const json_t *dump, struct delivery parents);

#endif
