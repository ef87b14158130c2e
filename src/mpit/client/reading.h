/* Reads variables through MPI_T. A reading is a new reference to {"value": ...} or to
 * {"error": "why"}, or NULL when out of memory. A variable that is bound to a communicator is read
 * on MPI_COMM_WORLD. */
#ifndef PVARIUM_MPIT_CLIENT_READING_H
#define PVARIUM_MPIT_CLIENT_READING_H

#include "mpit/client/catalog.h"

/* Whether it failed because the variable is no longer there. */
bool reading_is_gone(const json_t *reading);

/* Whether it failed because the recorder may not call a library's callback yet. */
bool reading_is_deferred(const json_t *reading);

/* Booleans read as true or false, and other enums as their names. */
json_t *reading_of_cvar(const struct variable *cvar);

/* Through a new handle. */
json_t *reading_of_pvar(const char *name, int var_class);

/* The cvar of that name as MPI_T gives it, for the caller to free, or NULL. */
void *raw_value_of_cvar(const char *name);

/* The value of one of pvarium's that is an int or a boolean. */
int integer_of_cvar(const char *name, int if_unreadable);

/* As raw_value_of_cvar for a continuous pvar, with its number of values. */
void *raw_value_of_pvar(const char *name, int var_class, int *count);

/* A started handle on a pvar. */
struct watch {
    MPI_T_pvar_session session;
    MPI_T_pvar_handle handle;
    const struct datatype *type;
    int count;
    json_t *failure; /* the reading to give if it could not be started */
};

void watch_start(struct watch *watch, MPI_T_pvar_session session, const struct variable *pvar);

json_t *watch_read(const struct watch *watch);

/* Frees its handle at once. It then reads as that error. */
void watch_give_up(struct watch *watch, const char *reason);

void watch_end(struct watch *watch);

#endif
