#include "mpit/api/pmpi_variables.h"

#include "common/array.h"
#include "common/symbols.h"
#include "common/text.h"
#include "mpi/pmpi.h"
#include "mpit/registry/origins.h"

#include <stdio.h>
#include <unistd.h>

static const char *const mpich_prefixes[] = {"MPIR_CVAR_", "MPIR_PARAM_", "MPICH_"};

bool pmpi_find_mpich_variable(const char *cvar_name, char variable[ENVIRONMENT_NAME_SIZE])
{
    if (!text_begins_with(cvar_name, mpich_prefixes[0]))
        return false;
    for (int i = 0; i < ARRAY_LENGTH(mpich_prefixes); i++) {
        snprintf(variable, ENVIRONMENT_NAME_SIZE, "%s%s", mpich_prefixes[i],
                 cvar_name + strlen(mpich_prefixes[0]));
        if (getenv(variable))
            return true;
    }
    return false;
}

/* The cvar's name has `in_name` where the variable has `prefix`. */
static void note_if_prefixed(const char *assignment, const char *prefix, const char *in_name)
{
    if (!text_begins_with(assignment, prefix))
        return;
    char name[ENVIRONMENT_NAME_SIZE];
    const char *rest = assignment + strlen(prefix);
    snprintf(name, sizeof name, "%s%.*s", in_name, (int)strcspn(rest, "="), rest);
    if (!pmpi_quirks_is_launchers(&pmpi.quirks, name))
        origins_note(name, ORIGIN_ENVIRONMENT);
}

void pmpi_note_environment(void)
{
    for (char **entry = environ; entry && *entry; entry++) {
        if (*pmpi.quirks.cvar_environment_prefix)
            note_if_prefixed(*entry, pmpi.quirks.cvar_environment_prefix, "");
        else
            for (int i = 0; i < ARRAY_LENGTH(mpich_prefixes); i++)
                note_if_prefixed(*entry, mpich_prefixes[i], mpich_prefixes[0]);
    }
}

bool pmpi_cvar_takes(const char *name, const char *description, int value)
{
    if (pmpi.quirks.dangling_cvar && strcmp(name, pmpi.quirks.dangling_cvar) == 0)
        return false;
    int algorithms = pmpi_quirks_count_algorithms(&pmpi.quirks, name, description);
    return algorithms == 0 || (value >= 0 && value < algorithms);
}

bool pmpi_pvar_needs_transport(const char *name)
{
    const char *prefix = pmpi.quirks.fragile_transport.pvar_prefix;
    return prefix && text_begins_with(name, prefix);
}

static void *find_variable(const char *name)
{
    void *library = symbols_find_library(name);
    return library ? symbols_as_bound_in(library, name) : NULL;
}

bool pmpi_uses_fragile_transport(void)
{
    void *const *selection = find_variable(pmpi.quirks.fragile_transport.selection);
    return selection && *selection &&
           *selection == find_variable(pmpi.quirks.fragile_transport.component);
}
