/* Writes a finished job's dump, and tells the user in a few lines on standard error. */
#ifndef PVARIUM_VIEWS_DELIVERY_H
#define PVARIUM_VIEWS_DELIVERY_H

#include <jansson.h>
#include <stdbool.h>

struct delivery {
    const char *path;
    double replaces_before; /* as in struct older_dumps */
    bool is_quiet;
    bool is_rescue; /* it gives way to a dump that the same job's ranks have merged */
};

/* Returns whether the dump is where it belongs. It sorts the dump's variables. */
bool deliver(json_t *dump, struct delivery delivery);

#endif
