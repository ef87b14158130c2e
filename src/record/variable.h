/* What MPI_T says about a pvar or a cvar, in the dump's words. */
#ifndef PVARIUM_RECORD_VARIABLE_H
#define PVARIUM_RECORD_VARIABLE_H

#include "common/cursor.h"

#include <stdbool.h>
#include <stdint.h>

struct variable {
    struct bytes encoded;
    const char *name;
    const char *var_class; /* empty for a cvar. Two pvars may share a name if they differ here. */
    const char *scope;     /* empty for a pvar */
    const char *type, *bind, *provider, *unit, *description;
    struct bytes choices; /* a string and an int for each item of its enum */

    /* Of a pvar in the rank record, whose sampled reading is only what it held at the start. */
    struct {
        uint64_t offset;        /* or 0 */
        bool is_in_nanoseconds; /* though it is read in seconds */
    } storage;
};

static inline bool variable_is_cvar(const struct variable *variable)
{
    return variable->var_class[0] == '\0';
}

/* Encodes all but the choices, which the caller may add before buffer_end_bytes. */
size_t variable_begin(struct buffer *buffer, const struct variable *variable);

/* Takes that as a cursor_bytes. */
bool variable_decode(struct bytes encoded, struct variable *variable);

#endif
