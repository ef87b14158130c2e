/* Turns what MPI_T gives into the variables and readings of a record. The recorder and `pvarium
 * list` both use it, so they say the same. */
#ifndef PVARIUM_MPIT_VALUES_TRANSLATION_H
#define PVARIUM_MPIT_VALUES_TRANSLATION_H

#include "mpit/registry/choices.h"
#include "mpit/values/datatypes.h"
#include "record/variable.h"

#include <stdbool.h>

/* What get_info has said. */
struct mpit_info {
    bool is_cvar;
    const char *name, *description;
    const struct datatype *type;   /* or NULL */
    const struct choices *choices; /* or NULL */
    int bind, var_class, scope;
};

/* `variable` has its storage, and zeros otherwise. */
void translate_variable(struct buffer *buffer, const struct mpit_info *info,
                        struct variable variable);

/* Puts the reason and returns true if it has a foreign type, or needs another object than
 * MPI_COMM_WORLD. */
bool translate_if_unreachable(struct buffer *reading, const struct mpit_info *info, bool has_world);

/* A variable whose index or handle was good once reads as absent. */
void translate_failure(struct buffer *reading, const char *function, int code);

void translate_pvar(struct buffer *reading, const struct datatype *type, const void *values,
                    int count);

/* Booleans read as such, and other enums as their names. A string loses its secrets in place, for
 * which `delimiter` is Open MPI's for lists of the environment, or NULL. */
void translate_cvar(struct buffer *reading, const struct mpit_info *info, void *values, int count,
                    const char *delimiter);

#define ENV_LIST_DELIMITER_CVAR "mca_base_env_list_delimiter"

#endif
