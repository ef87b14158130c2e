/* What MPI_T says about a variable. Calls go to the PMPI_T_ names, unseen by profilers. */
#ifndef PVARIUM_MPIT_CLIENT_CATALOG_H
#define PVARIUM_MPIT_CLIENT_CATALOG_H

#include "mpit/client/datatypes.h"

enum variable_kind {
    VARIABLE_PVAR,
    VARIABLE_CVAR
};

struct variable {
    enum variable_kind kind;
    int index;
    char *name, *description;
    const char *provider, *unit;
    const struct datatype *type; /* or NULL */
    MPI_T_enum enumtype;
    int bind;
    int var_class, continuous; /* of a pvar */
    int scope;                 /* of a cvar */
};

int catalog_count(enum variable_kind kind);

/* False for an index that the host cannot describe. After true, the caller
 * owes a variable_clear. */
bool catalog_describe(enum variable_kind kind, int index, struct variable *variable);
bool catalog_find_cvar(const char *name, struct variable *variable);
void variable_clear(struct variable *variable);

/* The keys that the dump and `pvarium list` have in common. A new reference. */
json_t *variable_to_json(const struct variable *variable);

/* An object from each name of its enum to the number, or NULL without one. A new reference. */
json_t *variable_choices(const struct variable *variable);

/* Adds them to the former as "choices", if it has any. */
json_t *variable_to_json_with_choices(const struct variable *variable);

/* Its type is bool, or its enum is just false and true. */
bool variable_is_boolean(const struct variable *variable, const json_t *choices);

#endif
