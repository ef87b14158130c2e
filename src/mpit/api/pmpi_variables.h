/* What the table of quirks means for one of the MPI library's variables. */
#ifndef PVARIUM_MPIT_API_PMPI_VARIABLES_H
#define PVARIUM_MPIT_API_PMPI_VARIABLES_H

#include <stdbool.h>

enum {
    ENVIRONMENT_NAME_SIZE = 256
};

/* Finds the environment variable that sets an MPIR_CVAR_, which MPICH knows under three names. */
bool pmpi_find_mpich_variable(const char *cvar_name, char variable[ENVIRONMENT_NAME_SIZE]);

/* Tells the pvar cvars_set of the variables that are named like the MPI library's cvars. */
void pmpi_note_environment(void);

/* False for a number that an int cvar would accept, and the MPI library would later crash on. */
bool pmpi_cvar_takes(const char *name, const char *description, int value);

/* Such a pvar is safe only while MPI runs, and runs over that transport. */
bool pmpi_pvar_needs_transport(const char *name);
bool pmpi_uses_fragile_transport(void);

#endif
