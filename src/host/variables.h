/* What the table of quirks means for one of the host's variables. */
#ifndef PVARIUM_HOST_VARIABLES_H
#define PVARIUM_HOST_VARIABLES_H

#include <stdbool.h>

enum {
    HOST_VARIABLE_SIZE = 256
};

/* Finds the environment variable that sets an MPIR_CVAR_, which MPICH knows under three names. */
bool host_find_mpich_variable(const char *cvar_name, char variable[HOST_VARIABLE_SIZE]);

/* Tells the pvar cvars_set of the variables that are named like the host's cvars. */
void host_note_environment(void);

/* False for a number that an int cvar would accept, and the host would later crash on. */
bool host_cvar_takes(const char *name, const char *description, int value);

/* Such a pvar is safe only while MPI runs, and runs over that transport. */
bool host_pvar_needs_transport(const char *name);
bool host_uses_fragile_transport(void);

#endif
