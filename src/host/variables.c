#include "host/variables.h"

#include "host/host.h"
#include "util/array.h"
#include "util/symbols.h"
#include "util/text.h"

#include <stdio.h>

bool host_find_mpich_variable(const char *cvar_name, char variable[HOST_VARIABLE_SIZE])
{
    static const char *const prefixes[] = {"MPIR_CVAR_", "MPIR_PARAM_", "MPICH_"};
    for (int i = 0; text_begins_with(cvar_name, prefixes[0]) && i < ARRAY_LENGTH(prefixes); i++) {
        snprintf(variable, HOST_VARIABLE_SIZE, "%s%s", prefixes[i],
                 cvar_name + strlen(prefixes[0]));
        if (getenv(variable))
            return true;
    }
    return false;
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
    return library ? symbols_object(library, name) : NULL;
}

bool host_uses_fragile_transport(void)
{
    void *const *selection = find_variable(host.quirks.fragile_transport.selection);
    return selection && *selection &&
           *selection == find_variable(host.quirks.fragile_transport.component);
}
