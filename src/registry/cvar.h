/* Reading and setting control variables. The caller serialises access to strings. */
#ifndef PVARIUM_REGISTRY_CVAR_H
#define PVARIUM_REGISTRY_CVAR_H

#include "registry/variable.h"

enum cvar_verdict {
    CVAR_SET,
    CVAR_BAD_VALUE,
    CVAR_TOO_LATE
};

/* `value` is an int for a cvar with choices, and otherwise a string of up to string_size bytes. */
void cvar_read(const struct cvar *cvar, void *value);
enum cvar_verdict cvar_write(const struct cvar *cvar, const void *value);

/* Passes a write to the host cvar `host_name` on to the cvars that follow it. */
void cvar_follow_host(const char *host_name, int value);

/* Sets each published cvar from the environment variable of its name. A bad value or a mistyped
 * name is reported and ignored. */
void cvar_load_environment(void);

/* From now on, cvars that are fixed_by_init refuse writes. */
void cvar_fix_for_init(void);

#endif
