#include "host/variables.h"

#include "host/host.h"
#include "registry/origins.h"
#include "util/array.h"
#include "util/symbols.h"
#include "util/text.h"

#include <stdio.h>
#include <unistd.h>

static const char *const mpich_prefixes[] = {"MPIR_CVAR_", "MPIR_PARAM_", "MPICH_"};

bool host_find_mpich_variable(const char *cvar_name, char variable[HOST_VARIABLE_SIZE])
{
    if (!text_begins_with(cvar_name, mpich_prefixes[0]))
        return false;
    for (int i = 0; i < ARRAY_LENGTH(mpich_prefixes); i++) {
        snprintf(variable, HOST_VARIABLE_SIZE, "%s%s", mpich_prefixes[i],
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
    char name[HOST_VARIABLE_SIZE];
    const char *rest = assignment + strlen(prefix);
    snprintf(name, sizeof name, "%s%.*s", in_name, (int)strcspn(rest, "="), rest);
    if (!host_quirks_is_launchers(&host.quirks, name))
        origins_note(name, ORIGIN_ENVIRONMENT);
}

void host_note_environment(void)
{
    for (char **entry = environ; entry && *entry; entry++) {
        if (*host.quirks.cvar_environment_prefix)
            note_if_prefixed(*entry, host.quirks.cvar_environment_prefix, "");
        else
            for (int i = 0; i < ARRAY_LENGTH(mpich_prefixes); i++)
                note_if_prefixed(*entry, mpich_prefixes[i], mpich_prefixes[0]);
    }
}

bool host_cvar_takes(const char *name, const char *description, int value)
{
    if (host.quirks.dangling_cvar && strcmp(name, host.quirks.dangling_cvar) == 0)
        return false;
    int algorithms = host_quirks_count_algorithms(&host.quirks, name, description);
    return algorithms == 0 || (value >= 0 && value < algorithms);
}

bool host_pvar_needs_transport(const char *name)
{
    const char *prefix = host.quirks.fragile_transport.pvar_prefix;
    return prefix && text_begins_with(name, prefix);
}

static void *find_variable(const char *name)
{
    void *library = symbols_find_library(name);
    return library ? symbols_as_bound_in(library, name) : NULL;
}

bool host_uses_fragile_transport(void)
{
    void *const *selection = find_variable(host.quirks.fragile_transport.selection);
    return selection && *selection &&
           *selection == find_variable(host.quirks.fragile_transport.component);
}
